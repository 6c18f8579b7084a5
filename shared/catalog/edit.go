package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/edit"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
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

	Dismiss   Action = "dismiss"   // Value, which is unknown, gets no suggestion
	Undismiss Action = "undismiss" // Value gets suggestions again
)

// Edit is one change of a value by hand.
type Edit struct {
	Action       Action
	Value        string
	Other        string
	Type         kb.Type
	WithSynonyms bool // for Remove
	DropOld      bool // for Rename
	// Seen, if set, is the value as its editor last saw it, or the zero Value if it did not exist.
	// The edit is a Conflict if the value in the draft now differs from it.
	Seen *kb.Value
}

func (e Edit) String() string {
	described := fmt.Sprintf("value %s %s", e.Action, text.Quote(e.Value))
	switch {
	case e.Action == Set && e.Other != "":
		return described + " as a synonym of " + text.Quote(e.Other)
	case e.Action == Set:
		return described + " as " + e.Type.String()
	case e.Action == Undismiss:
		return "value dismiss " + text.Quote(e.Value) + " --undo"
	case e.Action == Merge:
		return described + " into " + text.Quote(e.Other)
	case e.Other != "":
		return described + " to " + text.Quote(e.Other)
	}
	return described
}

// describeEdits names the last edit, since the earlier ones often only prepare for it.
func describeEdits(edits []Edit) (source string, details ledger.Edit) {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool { return e.Action == Check })
	if len(edits) == 0 {
		return "no edit", details
	}
	last, more := edits[len(edits)-1], len(edits)-1
	if source = last.String(); more > 0 {
		source += ", and " + text.Count(more, "more edit", "more edits")
	}
	details = ledger.Edit{Action: string(last.Action), Type: last.Type, More: more}
	details.Value, details.Other = text.Clean(last.Value), text.Clean(last.Other)
	return source, details
}

var removalWarning = problem.Say(
	"a removal cannot be pinned, so a file that has the value brings it back: to keep it out, mark it Invalid instead")

// Edit applies the edits in order, all or none, and pins what they write.
// The combinations of a composite follow a member that is renamed.
func (c *Catalog) Edit(ctx context.Context, w Write, domain string, edits ...Edit) (kb.Result, error) {
	cu := curation{Write: w, mode: kb.Edit, domain: domain}
	cu.source, cu.details.Edit = describeEdits(edits)
	cu.plan = func(t *store.Tx, k store.KnowledgeBase) (plan, error) {
		return editing{ctx: ctx, tx: t, base: k, options: extra.Of(&w)}.plan(domain, edits)
	}
	return c.curate(ctx, cu)
}

// editing plans edits against one state of the draft.
type editing struct {
	ctx     context.Context
	tx      *store.Tx
	base    store.KnowledgeBase
	options extra.Curation
}

func (x editing) plan(domain string, edits []Edit) (p plan, err error) {
	change, err := x.target(domain)
	if err != nil {
		return p, err
	}
	editor, err := x.editorOf(change.Domain, change.Defined.Definition)
	if err != nil {
		return p, err
	}
	editor.FollowsSynonyms = x.options.FollowsSynonyms
	for _, step := range []func(Edit, *edit.Editor) error{Edit.checkSeen, Edit.apply} {
		for _, e := range edits {
			if err := step(e, editor); err != nil {
				return p, err
			}
		}
	}
	change.Values, change.Dismissals, change.Source = editor.Changes(), editor.Dismissals(), editor
	if err := cmp.Or(editor.Check(), x.checkMembers(change)); err != nil {
		return p, err
	}
	p.Changes, p.NewLeaders = []draft.Change{change}, editor.NewLeaders()
	if slices.ContainsFunc(edits, func(e Edit) bool { return e.Action == Remove || e.DropOld }) {
		p.warnings = append(p.warnings, removalWarning)
	}
	err = x.planCombinations(&p, change.Domain, editor.Lost())
	return p, err
}

// target returns a Change that has no values yet.
func (x editing) target(domain string) (draft.Change, error) {
	d, err := draftDomain(x.ctx, x.tx, x.base, domain)
	if settings := x.options.NewDomain; settings != nil && kb.AsProblem(err) != nil {
		return defining(x.ctx, x.tx, x.base, domain, *settings)
	}
	return draft.Change{Domain: d, Defined: d.Named}, err
}

func (x editing) editorOf(d store.Domain, defined kb.Definition) (*edit.Editor, error) {
	return edit.New(valuesAt{ctx: x.ctx, tx: x.tx, domain: d, at: store.Draft}, defined)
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
	case e.Action == Dismiss:
		return editor.Dismiss(e.Value)
	case e.Action == Undismiss:
		return editor.Undismiss(e.Value)
	case e.Action == Unpin:
		return editor.Unpin(e.Value)
	}
	return problem.New(kb.BadSettings, problem.BadRequest, "%s with type %d is no edit", e, e.Type)
}
