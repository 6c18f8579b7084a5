// Package edit has the rules for changing a few values by hand. Whatever an edit
// writes is pinned. A wrong edit is a kb.Problem that names the remedy.
package edit

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Stored is the domain as the draft has it.
type Stored interface {
	// Value returns the zero Value if there is none.
	Value(value string) (kb.Value, error)
	SynonymsOf(leader string) ([]kb.Value, error)
	Dismissed() ([]string, error)
}

// Editor applies edits one after the other, and writes nothing.
type Editor struct {
	// FollowsSynonyms applies when an edit names a synonym as a leading value: that synonym's leading value is used.
	FollowsSynonyms bool

	stored     Stored
	checker    *typed.Checker
	fields     []string            // of a composite
	before     map[string]kb.Value // by key, all that has been looked up
	written    map[string]kb.Value // by key; the zero Value for a removal
	unpinned   map[string]bool     // the keys of which the edits say nothing else
	typedAs    map[string]string   // by key, how the edits spell a value
	renamedTo  map[string]string   // by the key of a text that a rename has not kept
	newLeaders []string

	dismissedBefore  []string
	dismissed        map[string]string // by key; nil until an edit needs them
	statedDismissals map[string]bool   // by key
}

// New returns an Editor for a domain of that definition.
func New(stored Stored, defined kb.Definition) (*Editor, error) {
	checker, err := typed.NewChecker(defined, typed.Notation{})
	return &Editor{
		stored:    stored,
		checker:   checker,
		fields:    defined.Fields,
		before:    map[string]kb.Value{},
		written:   map[string]kb.Value{},
		unpinned:  map[string]bool{},
		typedAs:   map[string]string{},
		renamedTo: map[string]string{},

		statedDismissals: map[string]bool{},
	}, err
}

// Check returns a Problem if the domain cannot hold the result of the edits.
func (e *Editor) Check() error {
	for key, v := range e.written {
		if text.IsNull(v.Text) && v.CorrectTo != "" && e.before[key].CorrectTo == "" {
			return problem.New(kb.Refused, problem.BadLeader, "%s", typed.NullIsNoSynonym)
		}
	}
	return nil
}

// Changes returns the net effect of the edits.
func (e *Editor) Changes() changes.Seq {
	return func(yield func(before, after kb.Value) bool) {
		for _, key := range slices.Sorted(maps.Keys(e.written)) {
			if before, after := e.before[key], e.written[key]; before != after && !yield(before, after) {
				return
			}
		}
	}
}

// NewLeaders returns the leading values that were added only because a synonym named them, as they were typed.
func (e *Editor) NewLeaders() []string { return e.newLeaders }

// IsUsable reports whether v is a Correct value or a synonym, and does not stand for text.Null. Every member of a
// Correct combination must be usable.
func IsUsable(v kb.Value) bool {
	return v.Text != "" && (v.Type == kb.Correct || v.CorrectTo != "") && !text.IsNull(cmp.Or(v.CorrectTo, v.Text))
}

// Lost has the keys of the values that are no longer usable, each with the text that has taken its place, or "".
type Lost map[string]string

// Lost returns what the edits take from the domain.
func (e *Editor) Lost() Lost {
	lost := Lost{}
	for key, after := range e.written {
		if IsUsable(e.before[key]) && !IsUsable(after) {
			lost[key] = ""
			if successor := e.written[text.Key(e.renamedTo[key])]; IsUsable(successor) {
				lost[key] = successor.Text
			}
		}
	}
	return lost
}

// IsRejectsOf is false: an edit is no file.
func (*Editor) IsRejectsOf(string) bool { return false }

// StatesValue reports whether the edits ask for that change, in which case they may resolve a hold.
func (e *Editor) StatesValue(before, after kb.Value) bool {
	key := text.Key(max(before.Text, after.Text))
	written, states := e.written[key]
	if e.unpinned[key] {
		before.Pinned = false
		return before == after
	}
	// An edit keeps the stored spelling, so it states a new spelling only if that spelling was typed.
	if bringsSpelling := after.Text != "" && before.Text != after.Text; bringsSpelling && e.typedAs[key] != after.Text {
		return false
	}
	if before.Pinned == after.Pinned {
		written.Pinned = after.Pinned
	}
	return states && written == after
}

// StatesDefinition is false: an edit is of values.
func (*Editor) StatesDefinition(_, _ definition.Named) bool { return false }

// exactly returns the value of that text as the edits so far leave it.
func (e *Editor) exactly(value string) (kb.Value, error) {
	key := text.Key(value)
	if v, edited := e.written[key]; edited {
		return v, nil
	}
	if v, known := e.before[key]; known {
		return v, nil
	}
	v, err := e.stored.Value(value)
	e.before[key] = v
	return v, err
}

// Find returns the value that someone means by typed, or the zero Value.
func (e *Editor) Find(typed string) (kb.Value, error) {
	for _, spelling := range e.checker.Spellings(typed) {
		if v, err := e.exactly(spelling); err != nil || v.Text != "" {
			return v, err
		}
	}
	return kb.Value{}, nil
}

// existing is Find, with a Problem if there is none.
func (e *Editor) existing(typed string) (kb.Value, error) {
	v, err := e.Find(typed)
	if err == nil && v.Text == "" {
		err = problem.New(kb.NotFound, problem.NoSuchValue,
			"the draft has no value %s%s", text.Quote(typed), problem.FindOrSet)
	}
	return v, err
}

func (e *Editor) synonymsOf(leader kb.Value) ([]kb.Value, error) {
	if leader.Text == "" || leader.Type != kb.Correct {
		return nil, nil
	}
	stored, err := e.stored.SynonymsOf(leader.Text)
	now := map[string]kb.Value{}
	for _, v := range stored {
		e.before[text.Key(v.Text)] = v
		now[text.Key(v.Text)] = v
	}
	maps.Copy(now, e.written)
	var synonyms []kb.Value
	for _, key := range slices.Sorted(maps.Keys(now)) {
		if v := now[key]; v.CorrectTo != "" && same(v.CorrectTo, leader.Text) {
			synonyms = append(synonyms, v)
		}
	}
	return synonyms, err
}

// put and remove need the value to have been looked up.
func (e *Editor) put(v kb.Value) {
	e.written[text.Key(v.Text)] = v
	delete(e.unpinned, text.Key(v.Text))
}

func (e *Editor) remove(v kb.Value) { e.written[text.Key(v.Text)] = kb.Value{} }

// spelled returns the stored spelling of typed for a value of that type, and the value that now has that text.
func (e *Editor) spelled(typed string, kind kb.Type) (spelling string, now kb.Value, err error) {
	if spelling, err = storable(typed); err != nil {
		return "", now, err
	}
	if kind == kb.Correct || len(e.fields) > 0 {
		if spelling, err = e.checker.Admit(spelling); err != nil {
			return "", now, problem.New(kb.Refused, problem.BadValue, "%v", err)
		}
	}
	e.typedAs[text.Key(spelling)] = spelling
	now, err = e.exactly(spelling)
	return spelling, now, err
}

// storable returns typed as it would be stored, or a Problem if no domain could have it.
func storable(typed string) (string, error) {
	spelling := text.Clean(typed)
	if spelling == "" || !utf8.ValidString(spelling) {
		return "", problem.New(kb.BadSettings, problem.BadValue,
			"%s cannot be a value: it is blank, or no text", text.Quote(typed))
	}
	if err := text.Check(spelling); err != nil {
		return "", problem.New(kb.Refused, problem.BadValue, "%v", err)
	}
	return spelling, nil
}

func same(a, b string) bool { return text.Key(a) == text.Key(b) }

func pinnedSynonym(value, leader string) kb.Value {
	return kb.Value{Text: value, Type: kb.Invalid, CorrectTo: leader, Pinned: true}
}
