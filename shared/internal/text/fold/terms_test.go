package fold

import (
	"dqs/shared/internal/text"
	"strconv"
	"strings"
	"testing"
)

func streetTerms() *Terms {
	terms := NewTerms()
	for _, term := range [][2]string{
		{"St", "Saint"}, {"st", "Street"}, {"Rd", "Road"}, {"Road", "Way"}, {"Köln", "Cologne"},
		{"Co", "Company"}, {"Co op", "Cooperative"}, {"Co Durham", ""}, {"5", "five"}, {"John", "Jack"},
	} {
		terms.Add(term[0], term[1])
	}
	return terms
}

func TestTermsAreReplacedAsWholeWordsAndAllElseStays(t *testing.T) {
	random, terms := seeded(), streetTerms()
	phrases := [][2]string{
		{"St", "Saint"}, {"ST", "Saint"}, {"KÖLN", "Cologne"}, {"Co", "Company"}, {"5", "five"},
		{"rd", "Road"},            // and not Way, since what was put in stays
		{"co  op", "Cooperative"}, // the longest term wins
		{"Co Durham", "Co Durham"},
		{"Stone", "Stone"}, {"1st", "1st"}, {"John's", "John's"}, {"1.5", "1.5"}, {"東京", "東京"}, {"\xff", "\xff"},
	}
	for range rounds {
		var value, want string
		for range random.IntN(6) {
			phrase, gap := phrases[random.IntN(len(phrases))], pick(random, " ", "  ", ", ", " / ", "\t")
			value, want = value+phrase[0]+gap, want+phrase[1]+gap
		}
		if got, _ := terms.Replace(value); got != want {
			t.Fatalf("%q: got %q, want %q", value, got, want)
		}
	}
}

func TestAnAbbreviationsPointGoesWithIt(t *testing.T) {
	for value, want := range map[string]string{
		"St. Paul": "Saint Paul", "St.Louis": "Saint Louis", "Mill Rd.": "Mill Road", "Mill Road.": "Mill Way.",
	} {
		if got, _ := streetTerms().Replace(value); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

func TestNoTermsReplaceNothing(t *testing.T) {
	for _, terms := range []*Terms{nil, NewTerms()} {
		if got, _ := terms.Replace("St. Paul"); got != "St. Paul" {
			t.Errorf("got %q", got)
		}
	}
}

func TestATermThatLeadsToNullIsDeleted(t *testing.T) {
	terms := NewTerms()
	terms.Add("Inc", text.Null)
	terms.Add("The", text.Null)
	for value, want := range map[string]string{
		"Acme Inc": "Acme", "Acme, Inc.": "Acme", "Acme (Inc) Ulm": "Acme Ulm", "The Acme": "Acme", "Inc.": "",
		"Over the Hill": "Over Hill", "Acme Inc, Ulm": "Acme, Ulm", "The Inc": "", "Zinc": "Zinc",
	} {
		if got, _ := terms.Replace(value); got != want {
			t.Errorf("%q: got %q, want %q", value, got, want)
		}
	}
}

func BenchmarkTerms(b *testing.B) {
	for _, words := range []int{4000, 40_000} {
		b.Run(strconv.Itoa(words), func(b *testing.B) {
			terms, value := streetTerms(), strings.Repeat("St ", words)
			b.SetBytes(int64(len(value)))
			for b.Loop() {
				terms.Replace(value)
			}
		})
	}
}
