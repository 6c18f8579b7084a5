package problem

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"dqs/shared/kb"
)

func TestAUsersTextIsNeverTakenForATermOrAVerb(t *testing.T) {
	got := Say("%s has %d%% of %.3q: %s", "set header_row %s", 5, "data_type", SetHeaderRow)
	if want := `set header_row %s has 5% of "dat": set header_row`; got.String() != want {
		t.Errorf("got %s", got)
	}
	terms := slices.DeleteFunc(slices.Clone(got), func(p Part) bool { return p.Kind != TermPart })
	if len(terms) != 1 || got[len(got)-1] != terms[0] || got[0].Kind != Argument {
		t.Errorf("got %#v", got)
	}
}

func TestAProblemKeepsItsReasonAndItsTermsHoweverItIsWrapped(t *testing.T) {
	flaw := Flawf("it is over the %s", Max)
	first := About("max", New(kb.Refused, BadValue, "%v", flaw))
	err := fmt.Errorf("outer: %w", Then(In("a.csv", first), ", so %s", SetFormat))
	want := kb.Problem{Code: kb.Refused, Message: "a.csv: it is over the max, so set format"}
	if got := kb.AsProblem(err); *got != want || kb.ReasonOf(err) != "bad-value" || !Is(err, BadValue) {
		t.Errorf("got %v, %s", got, kb.ReasonOf(err))
	}
	if found := Of(err); found.Field != "max" || !slices.Contains(found.Message, Part{"max", TermPart}) {
		t.Errorf("got %#v", found)
	}
	if first.Error() != "it is over the max" {
		t.Errorf("wrapping has changed the original: %v", first)
	}
}

func TestAFaultStaysOneAndAPlainProblemGoesByItsCode(t *testing.T) {
	fault := errors.New("the disk is full")
	for _, err := range []error{fault, Flawf("%w", fault), nil} {
		if Of(err) != nil || kb.ReasonOf(err) != "" || !errors.Is(In("a.csv", err), err) {
			t.Errorf("%v is taken for a problem", err)
		}
	}
	if got := Of(kb.Problemf(kb.NotFound, "gone")); got.Reason != "not-found" || got.Error() != "gone" {
		t.Errorf("got %#v", got)
	}
}

func TestAPackedMessageComesBack(t *testing.T) {
	messages := rapid.Custom(func(t *rapid.T) Message {
		return Say("%s %s", rapid.StringN(0, 300, -1).Draw(t, "text"), Term(rapid.String().Draw(t, "term")))
	})
	for seed := range 200 {
		if m := messages.Example(seed); !slices.Equal(Unpack(nil, string(m.Pack(nil))), m) {
			t.Errorf("seed %d: %#v", seed, m)
		}
	}
}
