package api

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"dqs/shared/cleanse"
	"dqs/shared/testkit"
)

func TestEditsWaitInTheDraftUntilExactlyThatIsPublished(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		s.ask(edits(`{"op":"set","value":"Gotham","correctTo":"New York"},{"op":"set","value":"tbd","type":1},
			{"op":"rename","value":"Bonn","to":"Bonn am Rhein"},{"op":"dismiss","value":"York"},{"op":"remove","value":"Cologne"}`)).is(200, `"state":"held"`)
		s.ask("GET /value?kb=Geo&domain=City&value=Gotham").is(404, "no-such-value")
		s.ask("GET /value?kb=Geo&domain=City&value=Gotham&draft=true").is(200, `"correctTo":"New York"`, `"pinned":true`)
		s.ask("GET /knowledge-bases").is(200, "token app")
		reviewed := s.ask("GET /draft?kb=Geo").is(200, `"added":3`, `"York"`).text("draftId")

		s.ask(edits(`{"op":"set","value":"Ulm"},{"op":"remove","value":"New York"}`)).is(422, "has-synonyms")
		s.ask("GET /value?kb=Geo&domain=City&value=Ulm&draft=true").is(404)
		s.ask(edits(`{"op":"set","value":"Ulm","to":"Ulm an der Donau"}`)).is(422, "another op")
		s.ask(edits(`{"op":"set","value":"Ulm"}`)).is(200)
		s.ask(`POST /publish {"knowledgeBase":"Geo","ifDraft":"`+reviewed+`"}`).is(409, "draft-moved")
		s.ask(`POST /publish {"knowledgeBase":"Geo"}`).is(422, "ifDraft")
		s.publish().is(200, `"version":2`)
		s.ask("GET /value?kb=Geo&domain=City&value=new+york").is(200, `"synonyms":["Gotham","NYC"]`)
		s.ask("GET /versions?kb=Geo").is(200, `"by":"token app"`)
	})
}

func TestARetryWithItsKeyChangesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		const key = "Idempotency-Key: order-17"
		rename := edits(`{"op":"rename","value":"Bonn","to":"Ulm","dropOld":true}`)
		first := s.ask(rename, key).is(200)
		s.ask(edits(`{"op":"set","value":"Bonn"}`)).is(200)
		if again := s.ask(rename, key).is(200); again.text("importId") != first.text("importId") {
			t.Error(first.Body, again.Body)
		}
		s.ask("GET /value?kb=Geo&domain=City&value=Bonn&draft=true").is(200)
		other := edits(`{"op":"set","value":"Oslo"}`)
		s.ask(other, key).is(409, "id-reused")
		s.send(s.newToken("other", "editor", Scope{}), other, key).is(200, `"added":1`)
	})
}

func TestWhatIsPublishedHasAnETag(t *testing.T) {
	s := newSite(t, testkit.SQLite(t))
	for i, request := range []string{"GET /values?kb=Geo&domain=City", "GET /value?kb=Geo&domain=City&value=Bonn"} {
		known := "If-None-Match: " + s.ask(request).Header().Get("ETag")
		s.ask(edits(fmt.Sprintf(`{"op":"set","value":"Bonn %d","correctTo":"Bonn"}`, i))).is(200)
		if same := s.ask(request, known).is(304); same.Body.Len() > 0 {
			t.Error(same.Body)
		}
		if draft := s.ask(request+"&draft=true", known).is(200); draft.Header().Get("ETag") != "" || draft.Header().Get("Cache-Control") != "no-store" {
			t.Error(draft.Header())
		}
		s.publish().is(200)
		s.ask(request, known).is(200, fmt.Sprint("Bonn ", i))
	}
}

func TestPagesGiveEachItemOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		for i := range 4 {
			s.load("Geo", "City", fmt.Sprintf("Value\nTown %d\n", i))
			s.load(fmt.Sprint("Zone ", i), "D", "Value\nx\n")
			request := cleanse.Request{KnowledgeBase: "Geo", Map: []cleanse.Mapping{{Column: "C", Domain: "City"}}, Run: fmt.Sprint("run ", i)}
			_, _, err := cleanse.Records(t.Context(), s.store, request, []byte(`[{"C":"Ulm"}]`))
			must(t, err)
		}
		s.ask(edits(`{"op":"set","value":"A"},{"op":"set","value":"B"},{"op":"set","value":"C"}`)).is(200)
		for request, list := range map[string]string{
			"GET /knowledge-bases?": "knowledgeBases", "GET /versions?kb=Geo&": "versions", "GET /draft?kb=Geo&": "changes",
			"GET /runs?kb=Geo&": "runs", "GET /values?kb=Geo&domain=City&": "values",
		} {
			var pages []string
			for after := ""; len(pages) == 0 || after != ""; {
				page := s.ask(request + "limit=2&after=" + url.QueryEscape(after)).is(200)
				items := page.text(list)
				pages, after = append(pages, items[1:len(items)-1]), page.text("next")
			}
			if whole := s.ask(request).text(list); len(pages) < 2 || "["+strings.Join(pages, " ")+"]" != whole {
				t.Errorf("%s: the pages are\n%s\nof\n%s", request, strings.Join(pages, "\n"), whole)
			}
		}
	})
}

func TestEntitiesAreFoundAndShown(t *testing.T) {
	s := newSite(t, testkit.SQLite(t))
	find := func(fields string) reply {
		return s.ask(`POST /entities/find {"knowledgeBase":"Geo","entities":"customers","fields":{` + fields + `}}`)
	}
	find(`"First":"Oswald","Last":"Fairwether"`).is(200, `"entityId":2`)
	find(`"First":"Ingrid","Last":"Vasquez"`).is(200, `"matches":[]`)
	find(`"Frist":"Oswald"`).is(422, "no-such-column")
	s.ask("GET /entity?kb=Geo&entities=Customers&id=2").is(200, "Fairweather")
	s.ask("GET /entity?kb=Geo&entities=Customers&id=3").is(404, "no-such-entity")
	s.server.MostLoadedRecords = 1
	s.ask(`POST /entities/find {"knowledgeBase":"Payroll","entities":"Customers","fields":{"First":"Oswald"}}`).is(422, "too-large")
}

func TestWhatIsTooLargeOrUnknownIsRefused(t *testing.T) {
	s := newSite(t, testkit.SQLite(t))
	cleansing := func(more, records string) reply {
		return s.ask(`POST /cleanse {"knowledgeBase":"Geo","map":{"City":"City"},` + more + `"records":[` + records + `]}`)
	}
	const one = `{"City":"NYC"}`
	cleansing("", strings.Repeat(one+",", mostRecords-1)+one).is(200, `"rows":1000`)
	cleansing("", strings.Repeat(one+",", mostRecords)+one).is(422, "1000")
	cleansing("", one+strings.Repeat(" ", mostBodyBytes)).is(413, "too-large")
	cleansing(`"run":"nightly",`, one).is(422, "run")
	cleansing(`"Draft":true,`, one).is(422, "Draft")
	cleansing(`"failIf":["Corrected>0"],`, one).is(422, "gate-failed")
	cleansing("", "{\"City\":\"K\xf6ln\"}").is(400, "UTF-8")
	s.ask("GET /values?kb=Geo&domain=City&drafts=true").is(422, "drafts")
	s.ask("GET /values?kb=Geo&kb=Payroll&domain=City").is(400, "twice")
	s.ask("GET /nothing").is(404, "no-such-route")
	s.ask("GET /publish").is(405)
	s.ask("GET /runs?kb=Geo").is(200, `"runs":[]`)
}

func TestADraftThatMovesBetweenTwoPagesIsRefused(t *testing.T) {
	s := newSite(t, testkit.SQLite(t))
	s.ask(edits(`{"op":"set","value":"M1"},{"op":"set","value":"M2"}`)).is(200)
	next := "GET /draft?kb=Geo&limit=1&after=" + s.ask("GET /draft?kb=Geo&limit=1").text("next")
	s.ask(next).is(200, "M2")
	s.ask(edits(`{"op":"remove","value":"Bonn"}`)).is(200)
	s.ask(next).is(409, "draft-moved")
}

func TestAPublicationWithItsKeyCanBeRepeated(t *testing.T) {
	onEachStore(t, func(_ *testing.T, s *site) {
		const key = "Idempotency-Key: 1"
		s.ask(edits(`{"op":"set","value":"Ulm"}`), key).is(200)
		request := `POST /publish {"knowledgeBase":"Geo","ifDraft":"` + s.ask("GET /draft?kb=Geo").text("draftId") + `"}`
		s.ask(request, key).is(200, `"version":2`)
		s.ask(edits(`{"op":"set","value":"Hof"}`)).is(200)
		s.ask(request, key).is(200, `"version":2`)
		s.ask(request).is(409)
		s.ask("GET /value?kb=Geo&domain=City&value=Hof").is(404)
	})
}

func TestWhatADecoderWouldSilentlyChangeIsRefused(t *testing.T) {
	s := newSite(t, testkit.SQLite(t))
	s.ask(edits(`{"op":"set","value":"NYC","correctTo":null}`)).is(422, "/edits/0/correctTo")
	s.ask(edits(`{"op":"set","value":"cut\ud83d"}`)).is(400, "/edits/0/value")
	s.ask(edits(`{"op":"set","value":"A","correctTo":"Bonn"}],"edits":[{"op":"set","value":"B"}`)).is(400, "duplicate")
	s.ask(edits(strings.Repeat("{},", 1_000_000)+"{}")).is(422, "too-large")
	s.ask("GET /draft?kb=Geo").is(200, `"changes":[]`)
	const cleansing = `POST /cleanse {"knowledgeBase":"Geo","map":{"Town":"City"},"records":`
	s.ask(cleansing+`[{"Town":null},{"Town":"Bonn","Note":[null]}]}`).is(200, `"rows":2`)
	s.ask(cleansing+`[{"Place":"tbd"}]}`).is(200, `no record has \"Town\"`)
}
