package plan

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// A value is written "Correct", "Error!", "Invalid?" or "synonym>leader", and a
// row likewise, or as "leader,synonym,synonym".

func parseValue(word string) kb.Value {
	if value, leader, isSynonym := strings.Cut(word, ">"); isSynonym {
		return kb.Value{Text: value, Type: kb.Invalid, CorrectTo: leader}
	}
	return kb.Value{Text: strings.TrimRight(word, "!?"), Type: kb.Type(strings.IndexByte("!?", word[len(word)-1]) + 1)}
}

func showValue(v kb.Value) string {
	if v.CorrectTo != "" {
		return v.Text + ">" + v.CorrectTo
	}
	return v.Text + []string{"", "!", "?"}[v.Type]
}

type domain map[string]kb.Value // by key

func parseDomain(words string) domain {
	d := domain{}
	for word := range strings.FieldsSeq(words) {
		v := parseValue(word)
		d[text.Key(v.Text)] = v
	}
	return d
}

func (d domain) String() string {
	var words []string
	for _, key := range slices.Sorted(maps.Keys(d)) {
		words = append(words, showValue(d[key]))
	}
	return strings.Join(words, " ")
}

// decide returns the plan, and the domain with its changes.
func decide(t testing.TB, mode kb.Mode, stored domain, rows []string) (*Plan, domain) {
	t.Helper()
	p := New(mode, Pins{})
	for _, row := range rows {
		names := strings.Split(row, ",")
		leading := parseValue(names[0])
		if err := p.Add(Row{Value: leading.Text, Type: leading.Type, Synonyms: names[1:]}); err != nil {
			t.Fatal(err)
		}
	}
	for _, v := range stored {
		p.Stored(v)
	}
	if err := p.Decide(t.Context()); err != nil {
		t.Fatal(err)
	}
	result := maps.Clone(stored)
	for before, after := range p.Changes() {
		delete(result, text.Key(before.Text))
		if after.Text != "" {
			result[text.Key(after.Text)] = after
		}
	}
	return p, result
}

// verdicts has a letter for each row: applied, unchanged or rejected.
func verdicts(p *Plan) (letters string) {
	for i := range p.rows {
		letters += string("uar"[p.Verdict(i)])
	}
	return letters
}

func TestRowRules(t *testing.T) {
	for _, c := range []struct {
		mode                          kb.Mode
		stored, rows, verdicts, after string
		firstReason                   string
	}{
		{kb.Add, "", "a,b c! a", "aau", "a b>a c!", ""},
		{kb.Add, "a b>a", "A,B", "u", "a b>a", ""},
		{kb.Add, "a b>a", "c,d,b", "r", "a b>a", `"b" is already a synonym of "a"; left out with this row: "c", "d"`},
		{kb.Add, "", "a,b b,c", "ar", "a b>a", `"b" is already a synonym of "a"`},
		{kb.Add, "a!", "a", "r", "a!", `"a" is already an Error value`},
		{kb.Update, "a b>a", "A", "a", "A b>A", ""},
		{kb.Update, "a!", "a a?", "ar", "a", `"a" is already a Correct value`},
		{kb.Update, "a b>a", "a!", "r", "a b>a", `"a" must stay Correct while 1 synonym points to it, such as "b"`},
		{kb.Update, "a b>a", "b,a", "a", "a>b b", ""},
		{kb.Update, "a b>a", "a! c,b", "aa", "a! b>c c", ""},
		// Without the second row, b stays a's synonym, and so the first must go too.
		{kb.Update, "a b>a c d>c", "a! e,b,c", "rr", "a b>a c d>c", `"a" must stay Correct`},
		// A row that only contradicted a stranding one comes in.
		{kb.Update, "a b>a", "a! a,c", "ra", "a b>a c>a", `"a" must stay Correct`},
		{kb.Remove, "a b>a c", "a a,b c x", "aaau", "", ""},
		{kb.Remove, "a b>a", "a", "r", "a b>a", `"a" must stay Correct`},
		{kb.Remove, "a b>a c", "c,b", "r", "a b>a c", `"b" is not a synonym of that value, but a synonym of "a"`},
		{kb.Replace, "a b>a c!", "b,a", "a", "a>b b", ""},
	} {
		t.Run(fmt.Sprintf("%s %s into %s", c.mode, c.rows, c.stored), func(t *testing.T) {
			p, after := decide(t, c.mode, parseDomain(c.stored), strings.Fields(c.rows))
			if got := verdicts(p); got != c.verdicts || after.String() != c.after {
				t.Errorf("%s, and then %q", got, after)
			}
			if first := strings.IndexByte(c.verdicts, 'r'); first >= 0 && !strings.HasPrefix(explained(p, first), c.firstReason) {
				t.Error(explained(p, first))
			}
		})
	}
}

// Over few names, so that rows collide and cascades are common.
func randomRows(random *rand.Rand, names int) (rows []string) {
	name := func() string { return string(rune("aA"[random.IntN(8)/7]) + rune(random.IntN(names))) }
	for range random.IntN(2 * names) {
		row := name()
		for range random.IntN(3) {
			row += "," + name()
		}
		if !strings.Contains(row, ",") {
			row += []string{"", "!", "?"}[random.IntN(3)]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestAnyFileLeavesASoundDomainThatHasItsAcceptedRows(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 6000 {
		names := 3 + random.IntN(12)
		_, stored := decide(t, kb.Add, domain{}, randomRows(random, names))
		mode := []kb.Mode{kb.Add, kb.Update, kb.Update, kb.Remove, kb.Replace}[random.IntN(5)]
		rows := randomRows(random, names)
		p, after := decide(t, mode, stored, rows)
		fail := func(what string) {
			t.Fatalf("%s: %s %v into %q gives %s and %q", what, mode, rows, stored, verdicts(p), after)
		}
		for _, v := range after {
			if v.CorrectTo != "" && after[text.Key(v.CorrectTo)] != (kb.Value{Text: v.CorrectTo}) {
				fail("a chain or a dangling synonym")
			}
		}
		var accepted []string
		for i, row := range rows {
			if (p.Verdict(i) == Rejected) != (explained(p, i) != "") {
				fail("a rejection and its reason do not go together")
			}
			if p.Verdict(i) != Rejected {
				accepted = append(accepted, row)
			}
		}
		if alone, same := decide(t, mode, stored, accepted); alone.Rows.Rejected > 0 || !maps.Equal(same, after) {
			fail("a rejected row left a trace")
		}
		if again, _ := decide(t, mode, after, accepted); again.Values.Total() > 0 || again.Rows.Rejected > 0 {
			fail("an accepted row is not in force")
		}
	}
}

// inRounds finds the stranding rows the slow way, by judging the whole file again
// after each round. It is what the cascade must equal.
func inRounds(p *Plan) {
	for i := range p.rows {
		p.rows[i].verdict = Unchanged
	}
	for p.judgeAll(); p.strandsSynonyms(); p.judgeAll() {
		stranded := map[text.ID]bool{}
		for _, e := range p.after {
			leader := p.values.Value(e.leader)
			stranded[leader] = p.after[leader].stated && !p.after[leader].correct()
		}
		for i := range p.rows {
			for value := range p.touched(i) {
				if p.rows[i].verdict < Rejected && stranded[value] {
					p.rows[i].verdict = dangling
				}
			}
		}
	}
}

func TestTheCascadeRejectsWhatWholeRoundsWould(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	cascades := 0
	for range 6000 {
		names := 3 + random.IntN(20)
		_, stored := decide(t, kb.Add, domain{}, randomRows(random, names))
		mode, rows := []kb.Mode{kb.Update, kb.Remove}[random.IntN(2)], randomRows(random, names)
		p, _ := decide(t, mode, stored, rows)
		quick := verdicts(p)
		if len(p.dependents) > 1 {
			cascades++
		}
		if inRounds(p); verdicts(p) != quick {
			t.Fatalf("%s %v into %q gives %s, want %s", mode, rows, stored, quick, verdicts(p))
		}
	}
	if cascades < 300 {
		t.Errorf("only %d files stranded several values", cascades)
	}
}

func TestALongCascadeCanBeCancelled(t *testing.T) {
	p := New(kb.Update, Pins{})
	if err := p.Add(Row{Value: "a", Type: kb.Error}); err != nil {
		t.Fatal(err)
	}
	for _, v := range parseDomain("a b>a") {
		p.Stored(v)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if p.Decide(ctx) == nil {
		t.Error("it ran on")
	}
}

func explained(p *Plan, row int) string {
	reason, _ := p.Explain(row)
	return reason
}
