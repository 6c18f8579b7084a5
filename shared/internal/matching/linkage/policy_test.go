package linkage_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/kb"
)

type ruleFields = map[string]kb.MatchingField

// scoreOf returns that of two rows under a policy, which is zero unless they match.
func scoreOf(t *testing.T, rules []kb.MatchingRule, fields []linkage.Field, a, b []string) linkage.Score {
	t.Helper()
	rows := []row{{file: 0, cells: a}, {file: 1, cells: b}}
	return link(t, linkage.NewPolicy(rules, fields, 2), rows, linkage.Options{OneToOne: true})[1].Score
}

func TestARuleAddsUpTheWeightsOfTheFieldsThatAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		weight := float64(1 + random.IntN(99))
		rule := kb.MatchingRule{MinScore: float64(1 + random.IntN(100)), BlanksMatch: random.IntN(2) == 0}
		rule.Fields = ruleFields{
			"Name": {Exact: weight}, "Street": {Exact: 100 - weight}, "Town": {Prerequisite: true},
		}
		cells := []struct {
			a, b  string
			agree bool
		}{
			{"mill road", "mill road", true}, {"Mill Road", " MILL  road", true}, {"mill road", "mill roads", false},
			{"mill road", "", false}, {"", "", rule.BlanksMatch},
		}
		var a, b []string
		points, isAllowed := 0.0, true
		for _, f := range fields {
			pair := cells[random.IntN(len(cells))]
			if a, b = append(a, pair.a), append(b, pair.b); pair.agree {
				points += rule.Fields[f.Domain].Exact
			} else if rule.Fields[f.Domain].Prerequisite {
				isAllowed = false
			}
		}
		var want linkage.Score
		if isAllowed && points >= rule.MinScore {
			want = linkage.Score{Percent: float32(points), Rule: 1, IsMatch: true, Affinity: 1}
		}
		if got := scoreOf(t, []kb.MatchingRule{rule}, fields, a, b); got != want {
			t.Fatalf("%v: %q and %q got %+v, want %+v", rule, a, b, got, want)
		}
	}
}

func TestSimilarityIsTheShareOfATextThatNeedsNoEdit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rules := []kb.MatchingRule{{MinScore: 1, Fields: ruleFields{"Name": {Similar: 100}}}}
	for range 500 {
		length := 5 + random.IntN(90)
		text, edits := word(random, length), random.IntN(length/2+1)
		// The text has neither of these, so each costs exactly one edit.
		typed, foreign := strings.Split(text, ""), []string{"7", "é"}[random.IntN(2)]
		for _, at := range random.Perm(length)[:edits] {
			typed[at] = foreign
		}
		want := 100 * float32(length-edits) / float32(length)
		if want < 60 {
			want = 0
		}
		got := scoreOf(t, rules, fields[:1], []string{text}, []string{strings.Join(typed, "")}).Percent
		if got < want-0.001 || got > want+0.001 {
			t.Fatalf("%s and %s got %v, want %v", text, strings.Join(typed, ""), got, want)
		}
	}
}

func TestNumbersAndDatesMatchExactlyWithinTheirRange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for dataType, spell := range map[kb.DataType]func(int) string{
		kb.Integer: strconv.Itoa,
		kb.Date:    func(day int) string { return time.Unix(0, 0).UTC().AddDate(0, 0, day).Format(time.DateOnly) },
	} {
		for range 200 {
			start, gap, within := random.IntN(200)-100, random.IntN(13)-6, random.IntN(6)
			field := kb.MatchingField{Similar: 100, Within: kb.Bound(strconv.Itoa(within))}
			rules := []kb.MatchingRule{{Fields: ruleFields{"N": field}}}
			a, b := spell(start), spell(start+gap)
			got := scoreOf(t, rules, []linkage.Field{{Domain: "N", DataType: dataType}}, []string{a}, []string{b})
			if got.IsMatch != (max(gap, -gap) <= within) {
				t.Fatalf("%s and %s, within %d: %+v", a, b, within, got)
			}
		}
	}
}

func TestRowsMatchByTheBestRuleThatHolds(t *testing.T) {
	rules := []kb.MatchingRule{
		{MinScore: 60, Fields: ruleFields{"Name": {Exact: 60}, "Street": {Exact: 40}}},
		{Fields: ruleFields{"Town": {Exact: 100}}},
	}
	for cells, want := range map[string]linkage.Score{
		"a x x": {Percent: 60, Rule: 1, IsMatch: true, Affinity: 1},
		"x x c": {Percent: 100, Rule: 2, IsMatch: true, Affinity: 1},
		"a x c": {Percent: 100, Rule: 2, IsMatch: true, Affinity: 1},
		"a b c": {Percent: 100, Rule: 1, IsMatch: true, Affinity: 1},
		"x b x": {},
	} {
		if got := scoreOf(t, rules, fields, []string{"a", "b", "c"}, strings.Fields(cells)); got != want {
			t.Errorf("%s: got %+v, want %+v", cells, got, want)
		}
	}
}
