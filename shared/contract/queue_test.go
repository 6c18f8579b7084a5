package contract

import (
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

func TestAValueLeavesTheQueueByAnyKindOfKnowledge(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\nKöln\nBonn\n", "")
		w.record("nightly", "City\nKoln\nKoln\nKoln\nStadt Bonn\nStadt Bonn\nx1\nUlm\n")
		w.waits("Koln:3 Stadt Bonn:2 Ulm:1 x1:1")
		for settings, want := range map[string]string{
			"ignore: [accents]":                         "Stadt Bonn:2 Ulm:1 x1:1",
			"rewrite: [{find: '^Stadt ', replace: ''}]": "Koln:3 Ulm:1 x1:1",
			`rules: {not_pattern: '.*\d.*'}`:            "Koln:3 Stadt Bonn:2 Ulm:1",
			"open: true":                                "",
		} {
			w.load("Value\nBonn\n", "publish: never; "+settings)
			w.waits(want)
			w.discard("")
		}
		w.waits("Koln:3 Stadt Bonn:2 Ulm:1 x1:1")

		// Once a run has used a version that knows it, it is no longer stored.
		w.load("Value\nBonn\n", "ignore: [accents]")
		w.record("other", "City\nBonn\n")
		if stored := w.count("dqs.queued_values"); stored != 3 {
			t.Errorf("%d values are stored", stored)
		}
	})
}

func TestARuleIsNotAppliedTwiceToAQueuedValue(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load("Value\nA\n", "rewrite: [{find: '-[^-]*$', replace: ''}]")
		for _, rows := range []int{1, 3000} {
			w.record("nightly", "City\n"+strings.Repeat("A-1-2\n", rows))
			w.waits(fmt.Sprint("A-1:", rows))
		}
		w.domain = "Amount"
		w.load("Value\n1\n", "data_type: decimal")
		request := w.cleansing("nightly")
		request.Input = kb.Settings{DecimalMark: kb.Comma, Delimiter: ";"}
		w.mustCleanse(request, "City;x\n1,234;\n1,2340;\n")
		w.waits("1.234:2")
		w.editInDraft(catalog.Edit{Action: catalog.Dismiss, Value: "1.2340"})
		w.waits("")
	})
}

func TestTheQueueHasSuggestionsThatStillHoldAndNoCorrectedValue(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		towns := "Value\nSpringfield\nSacramento\nAlbuquerque\n"
		for i := range 300 {
			towns += fmt.Sprintf("%x\n", sha256.Sum256([]byte{byte(i), byte(i >> 8)}))[50:]
		}
		w.load(towns, "")
		request := w.cleansing("nightly")
		request.AutoCorrect = true
		result := w.mustCleanse(request, "City\n"+strings.Repeat("Sprinfield\nSacramento West\n", 1500))
		if result.Counts.Corrected != 1500 || result.Counts.Suggested != 1500 {
			t.Fatalf("%+v", result)
		}
		w.waits("Sacramento West>Sacramento:1500")
		w.edit("rename|Sacramento|Sacto")
		w.waits("Sacramento West>Sacto:1500")
		w.edit("remove|Sacto+")
		w.waits("Sacramento West:1500")
	})
}

func TestAQueueFollowsItsDomainAndItsComposite(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		city, place := withPlaces(store, t, "Geo")
		request := city.cleansing("nightly")
		request.Map = []cleanse.Mapping{{Column: "City", Domain: "Place/City"}, {Column: "State", Domain: "Place/State"}}
		city.mustCleanse(request, "City,State\nDenver,CO\nChicago,CO\n")
		_, err := city.RenameDomain(city.ctx, city.write(), "City", "Town")
		city.check(err)
		city.domain = "Town"
		city.waits("Denver:1")
		_, err = cleanse.WriteQueue(place.ctx, place.Catalog, cleanse.QueueRequest{KnowledgeBase: "Geo", Domain: "Place"}, io.Discard)
		place.refuses(err, "queued under its fields")
	})
}

func TestAValueThatNoRunSeesForNinetyDaysIsDeleted(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load("Value\nBonn\n", "")
		pass := func(days int64) {
			w.exec(fmt.Sprintf("UPDATE dqs.queued_values SET seen_at = seen_at - CAST(%d AS bigint)", days*24*60*60*1000))
		}
		w.record("once", "City\nUlm\nHof\nHof\nHof\n")
		pass(89)
		w.record("nightly", "City\nUlm\n")
		w.waits("Hof:3 Ulm:2")
		pass(2)
		w.waits("Ulm:2")
		w.record("nightly", "City\nHof\n")
		w.waits("Ulm:2 Hof:1")
	})
}

func TestAFullQueueKeepsTheMostFrequent(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load("Value\nBonn\n", "")
		many := func(prefix string, count int) string {
			var lines strings.Builder
			for i := range count {
				fmt.Fprintf(&lines, "%s%d\n", prefix, i)
			}
			return lines.String()
		}
		w.record("first", "City\n"+many("a", 12_000)+"a11999\nUlm\nULM\nUlm\n")
		// a11999 is not among this run's most frequent, and its count must still go up.
		w.record("second", "City\n"+many("b", 11_000)+many("b", 10_500)+"a11999\n")
		queue := w.queue()
		if len(queue) != 10_000 || fmt.Sprint(queue[:2]) != "[{a11999  3} {Ulm  3}]" || queue[9999].count != 2 {
			t.Errorf("%d values, from %v to %v", len(queue), queue[:3], queue[len(queue)-1])
		}
	})
}

func TestAnOlderVersionDoesNotSettleWhatTheDraftOrALaterOneHasRemoved(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load("Value\nBonn\nUlm\nHof\n", "")
		w.edit("remove|Hof")
		w.editInDraft(catalog.Edit{Action: catalog.Remove, Value: "Ulm"})
		onDraft, onFirst := w.cleansing("trial"), w.cleansing("slow")
		onDraft.Draft, onFirst.Version = true, 1
		w.mustCleanse(onDraft, "City\nUlm\nHof\n")
		w.mustCleanse(onFirst, "City\nBonn\n")
		w.record("nightly", "City\nBonn\n")
		w.waits("Hof:1 Ulm:1")
	})
}

func TestAValueThatARuleNowRewritesIsNotOfferedInItsOldForm(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load("Value\nBonn\n", "")
		w.record("nightly", "City\nStadt Ulm\n")
		w.load("Value\nBonn\n", "rewrite: [{find: '^Stadt ', replace: ''}]")
		w.waits("")
		w.record("nightly", "City\nStadt Ulm\n")
		w.waits("Ulm:1")
	})
}
