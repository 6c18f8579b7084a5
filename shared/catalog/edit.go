package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/edit"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Action is what an Edit does.
type Action string

// The actions.
const (
	Set    Action = "set"    // Value gets Type, or becomes a synonym of Other
	Remove Action = "remove" // Value goes
	Rename Action = "rename" // Value becomes Other
	Merge  Action = "merge"  // Value and its synonyms become synonyms of Other
	Unpin  Action = "unpin"  // Value loses its pin
	Check  Action = "check"  // nothing, so that only Seen counts
)

// Edit is one change of a value by hand.
type Edit struct {
	Action       Action
	Value        string
	Other        string
	Type         kb.Type
	WithSynonyms bool // for Remove
	DropOld      bool // for Rename
	// Seen, if set, is Value as its editor saw it: the zero Value if there was
	// none. The edit is a Conflict if the draft now has it otherwise.
	Seen *kb.Value
}

func (e Edit) String() string {
	described := fmt.Sprintf("value %s %s", e.Action, text.Quote(e.Value))
	switch {
	case e.Action == Set && e.Other != "":
		return described + " as a synonym of " + text.Quote(e.Other)
	case e.Action == Set:
		return described + " as " + e.Type.String()
	case e.Action == Merge:
		return described + " into " + text.Quote(e.Other)
	case e.Other != "":
		return described + " to " + text.Quote(e.Other)
	}
	return described
}

// describeEdits names the last, since those before it often only make way.
func describeEdits(edits []Edit) string {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.Action == Check })
	if len(edits) == 0 {
		return "no edit"
	}
	described := edits[len(edits)-1].String()
	if len(edits) > 1 {
		described += ", and " + text.Count(len(edits)-1, "more edit", "more edits")
	}
	return described
}

const removalWarning = "a removal cannot be pinned, so a file that has the value brings it back: to keep it out, mark it Invalid instead"

// Edit applies the edits in order, all or none, and pins what they write.
func (c *Catalog) Edit(ctx context.Context, w Write, domain string, edits ...Edit) (kb.Result, error) {
	cu := curation{Write: w, mode: kb.Edit, domain: domain, source: describeEdits(edits)}
	if slices.ContainsFunc(edits, func(e Edit) bool { return e.Action == Remove || e.DropOld }) {
		cu.warnings = removalWarning
	}
	cu.plan = func(t *store.Tx, k store.KnowledgeBase) ([]draft.Change, error) {
		d, err := draftDomain(ctx, t, k, domain)
		if err != nil {
			return nil, err
		}
		editor, err := edit.New(valuesAt{ctx: ctx, tx: t, domain: d, at: store.Draft}, d.Definition)
		if err != nil {
			return nil, err
		}
		for _, step := range []func(Edit, *edit.Editor) error{Edit.checkSeen, Edit.apply} {
			for _, e := range edits {
				if err := step(e, editor); err != nil {
					return nil, err
				}
			}
		}
		change := draft.Change{Domain: d, Defined: d.Named, Values: editor.Changes(), Source: editor}
		return []draft.Change{change}, cmp.Or(editor.Check(), checkMembers(ctx, t, k, change))
	}
	return c.curate(ctx, cu)
}

// checkMembers refuses a new combination with a value that its field's domain lacks, as an import does.
func checkMembers(ctx context.Context, t *store.Tx, k store.KnowledgeBase, change draft.Change) error {
	for field, name := range change.Defined.Definition.Fields {
		d, err := t.Domain(ctx, k, name, store.Draft)
		if err != nil {
			return err
		}
		values, err := edit.New(valuesAt{ctx: ctx, tx: t, domain: d, at: store.Draft}, d.Definition)
		if err != nil {
			return err
		}
		for before, after := range change.Values {
			members := typed.Members(after.Text)
			if before.Text != "" || field >= len(members) {
				continue
			}
			member, err := values.Find(members[field])
			if err != nil {
				return err
			}
			if member.Text == "" || member.Type != kb.Correct && member.CorrectTo == "" {
				return problem.New(kb.Refused, problem.BadCombination,
					"%s is no Correct value or synonym of %s: add it there first", text.Quote(members[field]),
					text.Quote(d.Name))
			}
		}
	}
	return nil
}

// draftDomain returns a Problem that says what became of a name, if the draft has no such domain.
func draftDomain(ctx context.Context, t *store.Tx, k store.KnowledgeBase, name string) (store.Domain, error) {
	d, err := domainOnceCalled(ctx, t, k, name)
	switch {
	case err != nil:
		return d, err
	case d.Absent:
		return d, problem.New(kb.NotFound, problem.DomainDropped, "the domain %s was dropped", text.Quote(name))
	case !kb.SameName(d.Name, name):
		return d, problem.New(kb.NotFound, problem.DomainRenamed,
			"the domain %s was renamed to %s: use that name", text.Quote(name), text.Quote(d.Name))
	}
	return d, nil
}

func (e Edit) checkSeen(editor *edit.Editor) error {
	if e.Seen == nil {
		return nil
	}
	now, err := editor.Find(e.Value)
	switch {
	case err != nil || now == *e.Seen:
		return err
	case e.Seen.Text == "":
		return problem.New(kb.Conflict, problem.ValueExists,
			"%s is already %s, so nothing was done: change it on its own page", text.Quote(now.Text),
			edit.Describe(now))
	case now.Text == "":
		return problem.New(kb.Conflict, problem.ValueChanged,
			"someone else has removed %s meanwhile, so nothing was done", text.Quote(e.Value))
	}
	return problem.New(kb.Conflict, problem.ValueChanged,
		"someone else has changed %s meanwhile, and it is now %s. Nothing was done: look at it again, "+
			"and repeat your change if it still holds", text.Quote(e.Value), edit.Describe(now))
}

func (e Edit) apply(editor *edit.Editor) error {
	switch {
	case e.Action == Check:
		return nil
	case e.Action == Set && e.Other != "":
		return editor.SetSynonym(e.Value, e.Other)
	case e.Action == Set && e.Type <= kb.Invalid:
		return editor.Set(e.Value, e.Type)
	case e.Action == Remove:
		return editor.Remove(e.Value, e.WithSynonyms)
	case e.Action == Rename:
		return editor.Rename(e.Value, e.Other, e.DropOld)
	case e.Action == Merge:
		return editor.Merge(e.Value, e.Other)
	case e.Action == Unpin:
		return editor.Unpin(e.Value)
	}
	return problem.New(kb.BadSettings, problem.BadRequest, "%s with type %d is no edit", e, e.Type)
}
