package edit

import (
	"maps"
	"slices"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Dismiss records that an unknown value is to get no suggestion.
func (e *Editor) Dismiss(value string) error {
	known, err := e.Find(value)
	if rewritten, unfit := e.checker.Rewriter.Apply(value); known.Text == "" && err == nil && unfit == nil {
		known, err = e.Find(rewritten)
	}
	if err != nil {
		return err
	}
	if known.Text != "" {
		return problem.New(kb.Refused, problem.ValueExists,
			"%s is %s, and only an unknown value can be dismissed: change or remove it instead",
			text.Quote(known.Text), Describe(known))
	}
	spelling, err := storable(value)
	if err != nil {
		return err
	}
	if members := typed.Members(spelling); len(e.fields) > 0 {
		if len(members) != len(e.fields) {
			return problem.New(kb.Refused, problem.BadCombination, "%s is no combination: write it like %s",
				text.Quote(value), typed.Combine(e.fields))
		}
		spelling = typed.Combine(members)
	}
	if text.IsNull(spelling) {
		return problem.New(kb.Refused, problem.BadValue, "%s stands for no value, and never gets a suggestion",
			text.Null)
	}
	spellings := e.checker.Spellings(spelling)
	return e.setDismissed(spellings[len(spellings)-1], true) // a number or a date as cleansing spells it
}

// Undismiss lets a value get suggestions again.
func (e *Editor) Undismiss(value string) error {
	if err := e.readDismissed(); err != nil {
		return err
	}
	for _, spelling := range e.checker.Spellings(value) {
		if e.dismissed[text.Key(spelling)] != "" {
			return e.setDismissed(spelling, false)
		}
	}
	return problem.New(kb.NotFound, problem.NoSuchValue, "%s is not dismissed in the draft", text.Quote(value))
}

func (e *Editor) readDismissed() (err error) {
	if e.dismissed != nil {
		return nil
	}
	e.dismissedBefore, err = e.stored.Dismissed()
	e.dismissed = map[string]string{}
	for _, value := range e.dismissedBefore {
		e.dismissed[text.Key(value)] = value
	}
	return err
}

func (e *Editor) setDismissed(value string, isDismissed bool) error {
	if err := e.readDismissed(); err != nil {
		return err
	}
	key := text.Key(value)
	if e.statedDismissals[key] = isDismissed; isDismissed {
		e.dismissed[key] = value
	} else {
		delete(e.dismissed, key)
	}
	return nil
}

// Dismissals returns the net effect of the edits on the dismissed values.
func (e *Editor) Dismissals() changes.Dismissals {
	var after []string
	for _, key := range slices.Sorted(maps.Keys(e.dismissed)) {
		if isKnown := e.written[key].Text != ""; !isKnown {
			after = append(after, e.dismissed[key])
		}
	}
	return changes.CompareDismissed(e.dismissedBefore, after)
}

// StatesDismissal reports whether the edits ask for d, in which case they may resolve a hold.
func (e *Editor) StatesDismissal(d kb.Dismissal) bool {
	isDismissed, isStated := e.statedDismissals[text.Key(d.Value)]
	return isStated && isDismissed == d.Dismissed
}
