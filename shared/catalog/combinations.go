package catalog

import (
	"cmp"
	"slices"

	"dqs/shared/internal/knowledge/draft"
	"dqs/shared/internal/knowledge/edit"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// checkMembers refuses a new combination with a value that its field's domain lacks, as an import does.
func (x editing) checkMembers(change draft.Change) error {
	for field, name := range change.Defined.Definition.Fields {
		d, err := x.tx.Domain(x.ctx, x.base, name, store.Draft)
		if err != nil {
			return err
		}
		values, err := x.editorOf(d, d.Definition)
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
			if !edit.IsUsable(member) {
				return problem.New(kb.Refused, problem.BadCombination,
					"%s is no Correct value or synonym of %s: add it there first", text.Quote(members[field]),
					text.Quote(d.Name))
			}
		}
	}
	return nil
}

// planCombinations keeps each composite that has the domain for a field in step with the values that it has lost.
func (x editing) planCombinations(p *plan, field store.Domain, lost edit.Lost) error {
	if len(lost) == 0 {
		return nil
	}
	domains, err := x.tx.Domains(x.ctx, x.base, store.Draft)
	if err != nil {
		return err
	}
	for _, composite := range domains {
		position := slices.IndexFunc(composite.Definition.Fields, func(name string) bool { return kb.SameName(name, field.Name) })
		if position < 0 {
			continue
		}
		if err := x.planComposite(p, composite, position, lost); err != nil {
			return err
		}
	}
	return nil
}

func (x editing) planComposite(p *plan, composite store.Domain, position int, lost edit.Lost) error {
	var affected, broken []string
	err := x.tx.Scan(x.ctx, composite, store.Draft, func(combination kb.Value) {
		if _, isLost := lost[text.Key(typed.Members(combination.Text)[position])]; isLost {
			affected = append(affected, combination.Text)
		}
	})
	if err != nil {
		return err
	}
	editor, err := x.editorOf(composite, composite.Definition)
	if err != nil {
		return err
	}
	slices.Sort(affected)
	var carried []string
	for _, combination := range affected {
		members := typed.Members(combination)
		switch members[position] = lost[text.Key(members[position])]; {
		case members[position] != "":
			carried = append(carried, combination)
			err = cmp.Or(editor.Remove(combination, false), editor.Set(typed.Combine(members), kb.Correct))
		case x.options.RemovesCombinations:
			err = editor.Remove(combination, false)
		default:
			broken = append(broken, combination)
		}
		if err != nil {
			return err
		}
	}
	if len(broken) < len(affected) {
		p.Changes = append(p.Changes, draft.Change{Domain: composite, Defined: composite.Named, Values: editor.Changes()})
	}
	if len(broken) > 0 {
		p.warnings = append(p.warnings, problem.Say(
			"these combinations of %s have lost a member, and cleansing ignores them until it is back: %s",
			text.Quote(composite.Name), text.List(broken)))
	}
	return x.holdIfUnpublished(p, composite, carried)
}

// holdIfUnpublished keeps a rename from publishing a combination that nobody has reviewed.
// The import that added it is no longer held, since the old text is gone.
func (x editing) holdIfUnpublished(p *plan, composite store.Domain, carried []string) error {
	published := 0
	err := x.tx.Lookup(x.ctx, composite, x.base.LastImport, slices.Values(carried), func(kb.Value) { published++ })
	if published < len(carried) {
		p.needsReview = append(p.needsReview, composite.ID)
	}
	return err
}
