package edit

import (
	"cmp"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Set adds or changes a value that is no synonym.
func (e *Editor) Set(typed string, kind kb.Type) error {
	spelling, now, err := e.spelled(typed, kind)
	if err != nil {
		return err
	}
	synonyms, err := e.synonymsOf(now)
	if err != nil {
		return err
	}
	if kind != kb.Correct && len(synonyms) > 0 {
		return mustStayCorrect(now, synonyms, problem.Plain("remove those first, or merge it into another value"))
	}
	if now.Type == kind || kind != kb.Correct {
		spelling = cmp.Or(now.Text, spelling) // only a rename changes a value's case
	}
	e.put(kb.Value{Text: spelling, Type: kind, Pinned: true})
	return nil
}

// SetSynonym makes a value a synonym, and adds the leading value if it is missing.
func (e *Editor) SetSynonym(typed, typedLeader string) error {
	leader, err := e.Find(typedLeader)
	if err == nil && leader.Text == "" {
		if err = e.Set(typedLeader, kb.Correct); err == nil {
			leader, err = e.Find(typedLeader)
			e.newLeaders = append(e.newLeaders, text.Clean(typedLeader))
		}
	}
	if err == nil && e.FollowsSynonyms && leader.CorrectTo != "" {
		leader, err = e.Find(leader.CorrectTo)
	}
	if err != nil {
		return err
	}
	spelling, now, err := e.spelled(typed, kb.Invalid)
	if err != nil {
		return err
	}
	if err := checkLeader(leader, spelling); err != nil {
		return err
	}
	synonyms, err := e.synonymsOf(now)
	if err != nil {
		return err
	}
	if len(synonyms) > 0 {
		return mustStayCorrect(now, synonyms, problem.Say(
			"merge it into %s instead, and they will follow", text.Quote(leader.Text)))
	}
	e.put(pinnedSynonym(cmp.Or(now.Text, spelling), leader.Text))
	return nil
}

// Remove deletes a value.
func (e *Editor) Remove(typed string, withSynonyms bool) error {
	v, synonyms, err := e.withSynonyms(typed)
	if err != nil {
		return err
	}
	if len(synonyms) > 0 && !withSynonyms {
		return mustStayCorrect(v, synonyms, problem.Say(
			"remove it with its synonyms%s, or merge it into another value", problem.WithSynonymsFlag))
	}
	for _, gone := range append(synonyms, v) {
		e.remove(gone)
	}
	return nil
}

// Rename gives a value another text. Its synonyms follow, and unless dropOld is
// set the old text stays: as a synonym, or as the Error or Invalid value that it was.
func (e *Editor) Rename(typedOld, typedNew string, dropOld bool) error {
	old, synonyms, err := e.withSynonyms(typedOld)
	if err != nil {
		return err
	}
	spelling, taken, err := e.spelled(typedNew, old.Type)
	if err != nil {
		return err
	}
	if spelling == old.Text {
		return problem.New(kb.Refused, problem.ValueExists,
			"%s already has that text: choose another", text.Quote(old.Text))
	}
	if isFree := taken.Text == "" || same(taken.Text, old.Text) || same(taken.CorrectTo, old.Text); !isFree {
		return problem.New(kb.Refused, problem.ValueExists,
			"%s is already %s: merge %s into a Correct value instead, or choose another text", text.Quote(taken.Text),
			Describe(taken), text.Quote(old.Text))
	}
	for _, synonym := range synonyms {
		e.put(pinnedSynonym(synonym.Text, spelling))
	}
	switch {
	case dropOld || text.IsNull(old.Text):
		e.remove(old)
		e.renamedTo[text.Key(old.Text)] = spelling
	case old.Type == kb.Correct:
		e.put(pinnedSynonym(old.Text, spelling))
	}
	// Last, since it may take the place of the old text or of a synonym.
	e.put(kb.Value{Text: spelling, Type: old.Type, CorrectTo: old.CorrectTo, Pinned: true})
	return nil
}

// Carry moves a combination to its new text after a member is renamed. If a combination with the new text already
// exists, that one is kept.
func (e *Editor) Carry(old, renamed string) error {
	from, err := e.Find(old)
	if err != nil || from.Text == "" { // it may have gone with its leading value
		return err
	}
	switch taken, err := e.Find(renamed); {
	case err != nil:
		return err
	case taken.Text == "" || same(taken.CorrectTo, old):
		return e.Rename(old, renamed, true)
	case from.Type == kb.Correct && taken.Type == kb.Correct:
		return cmp.Or(e.Merge(old, renamed), e.Remove(old, false))
	}
	return e.Remove(old, false)
}

// Merge makes a value and its synonyms the synonyms of another.
func (e *Editor) Merge(typedFrom, typedInto string) error {
	from, synonyms, err := e.withSynonyms(typedFrom)
	if err != nil {
		return err
	}
	into, err := e.existing(typedInto)
	if err != nil {
		return err
	}
	if err := checkLeader(into, from.Text); err != nil {
		return err
	}
	e.typedAs[text.Key(from.Text)] = text.Clean(typedFrom)
	for _, v := range append(synonyms, from) {
		e.put(pinnedSynonym(v.Text, into.Text))
	}
	return nil
}

// Unpin removes a value's pin, so that the next replace import may change or remove it.
func (e *Editor) Unpin(typed string) error {
	v, err := e.existing(typed)
	if err == nil {
		v.Pinned = false
		e.put(v)
		e.unpinned[text.Key(v.Text)] = true
	}
	return err
}

func (e *Editor) withSynonyms(typed string) (kb.Value, []kb.Value, error) {
	v, err := e.existing(typed)
	if err != nil {
		return v, nil, err
	}
	synonyms, err := e.synonymsOf(v)
	return v, synonyms, err
}

func checkLeader(leader kb.Value, synonym string) error {
	name := text.Quote(leader.Text)
	switch {
	case same(leader.Text, synonym):
		return problem.New(kb.Refused, problem.BadLeader,
			"%s cannot be a synonym of itself: name another leading value", name)
	case same(leader.CorrectTo, synonym):
		return problem.New(kb.Refused, problem.BadLeader,
			"%s is %s: to swap the two, rename %s to it", name, Describe(leader), text.Quote(leader.CorrectTo))
	case leader.CorrectTo != "":
		return problem.New(kb.Refused, problem.BadLeader,
			"%s is %s, and a synonym has no synonyms: name that leading value instead", name, Describe(leader))
	case leader.Type != kb.Correct:
		return problem.New(kb.Refused, problem.BadLeader,
			"%s is %s, and only a Correct one has synonyms: set it to Correct first", name, Describe(leader))
	}
	return nil
}

func mustStayCorrect(v kb.Value, synonyms []kb.Value, remedy problem.Message) error {
	return problem.New(kb.Refused, problem.HasSynonyms,
		"%s must stay Correct while %s to it, such as %s: %s", text.Quote(v.Text),
		text.Count(len(synonyms), "synonym points", "synonyms point"), text.Quote(synonyms[0].Text), remedy)
}

// Describe says what a value is, for a message.
func Describe(v kb.Value) string {
	switch {
	case v.CorrectTo != "":
		return "a synonym of " + text.Quote(v.CorrectTo)
	case v.Type == kb.Correct:
		return "a Correct value"
	}
	return "an " + v.Type.String() + " value"
}
