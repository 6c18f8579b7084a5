package ledger

import (
	"fmt"
	"strings"
	"testing"

	"dqs/shared/kb"
)

// arrival is an import, and what was found of the earlier holds once it was written.
type arrival struct {
	policy   kb.Policy
	rejected int
	idle     bool // it changed nothing
	defines  bool // it changed only the definition
	domain   int
	restates []int
	erases   []int
}

var (
	clean      = arrival{policy: kb.NoErrors}
	faulty     = arrival{policy: kb.NoErrors, rejected: 1}
	unreviewed = arrival{policy: kb.Never}
	forced     = arrival{policy: kb.Always, rejected: 1}
)

func (a arrival) unchanged() arrival            { a.idle = true; return a }
func (a arrival) defining() arrival             { a.idle, a.defines = true, true; return a }
func (a arrival) elsewhere() arrival            { a.domain = 1; return a }
func (a arrival) restating(held ...int) arrival { a.restates = held; return a }
func (a arrival) erasing(held ...int) arrival   { a.erases = held; return a }

func (a arrival) entry(number int) Entry {
	e := Entry{Number: number, DomainID: 1 + a.domain}
	e.ImportID = fmt.Sprint("import", number)
	e.Policy = a.policy
	e.Outcome = kb.Clean
	e.DefinitionChanged = a.defines
	if e.Rows.Rejected = a.rejected; a.rejected > 0 {
		e.Outcome = kb.Errors
	}
	if !a.idle {
		e.Values.Added = 1
	}
	return e
}

// play returns the draft after the arrivals, which are numbered from 1.
func play(arrivals ...arrival) (d Draft) {
	for i, a := range arrivals {
		findings := Findings{}
		for _, number := range a.restates {
			findings[number] = Finding{Restated: true}
		}
		for _, number := range a.erases {
			findings[number] = Finding{Erased: true}
		}
		d = d.With(d.Place(a.entry(i+1)), findings)
	}
	return d
}

func describe(entries []Entry) string {
	var each []string
	for _, e := range entries {
		each = append(each, fmt.Sprintf("%s:%s", e.State, e.Why()))
	}
	return strings.Join(each, " ")
}

func TestWhereImportsStand(t *testing.T) {
	for name, c := range map[string]struct {
		draft    Draft
		stands   string
		released bool // by the last import's publish step
	}{
		"a clean import publishes": {
			play(clean), "pending:step-not-run", true},
		"rejected rows hold it": {
			play(faulty), "held:rows-rejected", false},
		"never holds it": {
			play(unreviewed), "held:policy-never", false},
		"a definition is held as values are": {
			play(unreviewed.defining()), "held:policy-never", false},
		"always publishes in spite of rejected rows": {
			play(forced), "pending:step-not-run", true},
		"an import that changes nothing opens no draft": {
			play(clean.unchanged(), unreviewed.unchanged(), faulty.unchanged()), "", false},
		"one that changes nothing is never held": {
			play(clean, unreviewed.unchanged()), "pending:step-not-run pending:policy-never", false},
		"a hold keeps back a clean import of any domain": {
			play(faulty, clean.elsewhere()), "held:rows-rejected pending:behind-hold", false},
		"and one that came before it": {
			play(clean, faulty), "pending:behind-hold held:rows-rejected", false},
		"always releases a hold": {
			play(faulty, forced), "held:rows-rejected pending:step-not-run", true},
		"a clean import that publishes mends": {
			play(faulty, clean.restating(1)), "pending:mended pending:step-not-run", true},
		"it mends even if it changes nothing": {
			play(unreviewed, clean.unchanged().restating(1)), "pending:mended pending:step-not-run", true},
		"the same file again under never mends nothing": {
			play(unreviewed, unreviewed.unchanged().restating(1), clean.elsewhere()),
			"held:policy-never pending:policy-never pending:behind-hold", false},
		"nor does an import with rejected rows": {
			play(faulty, forced.restating(1)), "held:rows-rejected pending:step-not-run", true},
		"nor one of another domain": {
			play(faulty, clean.elsewhere().restating(1)), "held:rows-rejected pending:behind-hold", false},
		"mending one of two holds leaves the other": {
			play(faulty, unreviewed, clean.restating(1)), "pending:mended held:policy-never pending:behind-hold", false},
		"an erased hold lifts": {
			play(faulty, clean.erasing(1)), "pending:erased pending:step-not-run", true},
		"whatever erased it": {
			play(faulty, unreviewed.erasing(1)), "pending:erased held:policy-never", false},
		"a lifted hold no longer stands in any reason": {
			play(faulty, clean.elsewhere(), clean.restating(1)), "pending:mended pending:unblocked pending:step-not-run", true},
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(c.draft); got != c.stands {
				t.Errorf("got %q, want %q", got, c.stands)
			}
			if released := len(c.draft) > 0 && c.draft.ReleasedBy(c.draft[len(c.draft)-1]); released != c.released {
				t.Errorf("released is %v", released)
			}
		})
	}
}

func TestDiscardingOne(t *testing.T) {
	for name, c := range map[string]struct {
		draft           Draft
		number          int
		rest, unchanged string
	}{
		"a mended hold returns": {
			play(faulty, clean.elsewhere(), clean.restating(1)), 3, "held:rows-rejected pending:behind-hold", ""},
		"an erased hold returns": {
			play(unreviewed, clean.erasing(1)), 2, "held:policy-never", ""},
		"a hold that another import lifted stays lifted": {
			play(faulty, clean.restating(1), clean), 3, "pending:mended pending:step-not-run", ""},
		"what a hold kept back is free": {
			play(faulty, clean.elsewhere()), 1, "pending:unblocked", ""},
		"what changed nothing leaves with the last change": {
			play(faulty, clean.elsewhere().unchanged()), 1, "", "unchanged:nothing-new"},
	} {
		t.Run(name, func(t *testing.T) {
			before := describe(c.draft)
			discard, err := c.draft.DiscardOne(c.draft[c.number-1], "tester")
			if err != nil || describe(discard.Dropped) != "discarded:discarded" {
				t.Fatal(discard, err)
			}
			if rest, unchanged := describe(discard.Rest), describe(discard.Unchanged); rest != c.rest || unchanged != c.unchanged {
				t.Errorf("the rest is %q, and unchanged is %q", rest, unchanged)
			}
			if describe(c.draft) != before {
				t.Error("the draft itself was changed")
			}
		})
	}
}

func TestOnlyADomainsLatestWaitingImportCanBeDiscarded(t *testing.T) {
	d := play(faulty, clean)
	for want, e := range map[string]Entry{"discard import2 first": d[0], "published in version 7": d.Publish(7)[1]} {
		if _, err := d.DiscardOne(e, "tester"); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestAReasonNamesTheFirstHoldThatIsLeft(t *testing.T) {
	d := play(faulty, unreviewed, clean.elsewhere(), clean.restating(1))
	if reason := d[2].Publication.Reason; !strings.HasPrefix(reason, "import import2 ") {
		t.Error(reason)
	}
}

func TestADraftOfSchemaOneIsJudgedAgain(t *testing.T) {
	for want, lifter := range map[string]arrival{
		"held:policy-never pending:policy-never": unreviewed.unchanged(),
		"pending:mended pending:step-not-run":    clean.unchanged(),
	} {
		d := play(unreviewed, lifter)
		d[0].lift(d[1], reason{})
		d[1].set(kb.StatePending, Draft{d[0]}.Place(d[1]).reason())
		if got := describe(d.Rejudged()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func (e Entry) reason() reason { return reason{e.Why(), e.Publication.Reason} }
