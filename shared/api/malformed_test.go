package api

import (
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

// oddValues take the place of a value in a body, or without their quotes in a query.
var oddValues = []string{
	`null`, `true`, `0`, `-1`, `1.5`, `1e400`, `2147483648`, `9223372036854775808`, `[]`, `{}`, `[null]`, `[[1]]`, `{"":""}`, `{"a":null}`,
	`""`, `" "`, `"\u0000"`, `"a\u0000b"`, `"\ud800"`, `"\uffff"`, `"%"`, `"_["`, `"';--"`, `"a/b"`, `"../x"`, `"City/"`, `"matching/x"`, `"DQS_NULL"`,
	`"\n"`, `"😀"`, `"Geo"`, `"City"`, `"NYC"`, `"New York"`, `"MTIz"`, `"LTE"`, `"OTk5OTk5OTk5OTk5"`, `"AA"`, `"_w"`, `"` + strings.Repeat("é", 401) + `"`,
}

// fullRequests have every field that a route takes.
var fullRequests = []string{
	"GET /knowledge-bases?kb=Geo&after=&limit=1", "GET /knowledge-bases?after=&limit=1",
	"GET /versions?kb=Geo&after=&limit=1", "GET /draft?kb=Geo&after=&limit=1", "GET /runs?kb=Geo&name=a&after=&limit=1",
	"GET /values?kb=Geo&domain=City&version=1&draft=false&value=n&anywhere=true&type=correct&pinned=false&after=&limit=1",
	"GET /values?kb=Geo&domain=City&draft=true&value=n&after=", "GET /value?kb=Geo&domain=City&value=nyc&version=1",
	"GET /entity?kb=Geo&entities=Customers&key=a", "GET /entity?kb=Geo&entities=Customers&id=1",
	`POST /cleanse {"knowledgeBase":"Geo","map":{"City":"City"},"records":[{"City":"NYC","Id":1},{"City":"Bon"}],"version":1,"draft":false,` +
		`"suggest":true,"autoCorrect":true,"minScore":0.5,"failIf":["Invalid>5"],"input":{"date_order":"dmy","decimal_mark":",","null_text":["-"]}}`,
	`POST /entities/find {"knowledgeBase":"Geo","entities":"Customers","fields":{"First":"Oswald","Last":"F"},"limit":3}`,
	edits(`{"op":"set","value":"Ulm","type":0},{"op":"set","value":"U","correctTo":"Ulm"},{"op":"dismiss","value":"Y"},{"op":"undismiss","value":"Y"}`),
	edits(`{"op":"set","value":"A"},{"op":"rename","value":"A","to":"B","dropOld":true},{"op":"merge","value":"B","into":"Bonn"},{"op":"remove","value":"B","withSynonyms":true}`),
	`POST /publish {"knowledgeBase":"Geo","ifDraft":"x","note":"n"}`,
}

var (
	inBody  = regexp.MustCompile(`"[^"]*"|[\d.]+|true|false|\{[^{}]*\}|\[[^][]*\]`)
	inQuery = regexp.MustCompile(`=[^&]*`)
)

// malformed replaces a part of a request with an odd value, or now and then cuts it or changes a byte.
func malformed(random *rand.Rand, request string) string {
	start, odd := strings.IndexAny(request, "?{")+1, oddValues[random.IntN(len(oddValues))]
	places := inBody.FindAllStringIndex(request[start:], -1)
	if strings.HasPrefix(request, get) {
		_ = json.Unmarshal([]byte(odd), &odd) // what is no text stays as it is
		places, odd = inQuery.FindAllStringIndex(request[start:], -1), "="+url.QueryEscape(odd)
	}
	switch at := start + random.IntN(len(request)-start); random.IntN(12) {
	case 0:
		return request[:at]
	case 1:
		return request[:at] + string([]byte{byte(33 + random.IntN(223))}) + request[at+1:]
	}
	place := places[random.IntN(len(places))]
	return request[:start+place[0]] + odd + request[start+place[1]:]
}

func TestNoMalformedRequestIsAFault(t *testing.T) {
	onEachStore(t, func(t *testing.T, s *site) {
		random, statuses := rand.New(rand.NewPCG(25, 1)), map[int]int{}
		for range 200 {
			for _, request := range fullRequests {
				got := s.ask(malformed(random, request))
				if statuses[got.Code]++; got.Code >= 500 {
					t.Errorf("%s: %d\n%s", got.what, got.Code, &s.log)
					s.log.Reset()
				}
			}
		}
		if statuses[200] < 100 || statuses[400] == 0 || statuses[404] == 0 || statuses[422] < 100 {
			t.Errorf("the requests do not reach far enough: %v", statuses)
		}
	})
}
