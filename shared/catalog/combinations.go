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

// checkMembers refuses a new Correct combination with a value that its field's domain lacks, as an import does.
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
			wasCorrect := before.Text != "" && before.Type == kb.Correct
			if wasCorrect || after.Text == "" || after.Type != kb.Correct || members[field] == "" {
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

// planCombinations updates each composite that uses the domain as a field, to follow the
// values that the domain has lost.
func (x editing) planCombinations(p *plan, field store.Domain, lost edit.Lost) error {
	if len(lost) == 0 {
		return nil
	}
	domains, err := x.tx.Domains(x.ctx, x.base, store.Draft)
	if err != nil {
		return err
	}
	for _, composite := range domains {
		position := slices.IndexFunc(composite.Definition.Fields, func(name string) bool {
			return kb.SameName(name, field.Name)
		})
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
	var affected []kb.Value
	err := x.tx.Scan(x.ctx, composite, store.Draft, func(combination kb.Value) {
		if _, isLost := lost[text.Key(typed.Members(combination.Text)[position])]; isLost {
			affected = append(affected, combination)
		}
	})
	if err != nil {
		return err
	}
	editor, err := x.editorOf(composite, composite.Definition)
	if err != nil {
		return err
	}
	// The Correct ones come first, since their synonyms follow them.
	slices.SortFunc(affected, func(a, b kb.Value) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Text, b.Text))
	})
	var broken []string
	isCarrying := false
	for _, combination := range affected {
		members := typed.Members(combination.Text)
		switch members[position] = lost[text.Key(members[position])]; {
		case members[position] != "":
			isCarrying, err = true, editor.Carry(combination.Text, typed.Combine(members))
		case combination.Type != kb.Correct: // its members need not be known
		case x.options.RemovesCombinations:
			err = editor.Remove(combination.Text, true)
		default:
			broken = append(broken, combination.Text)
		}
		if err != nil {
			return err
		}
	}
	var carried []kb.Value
	isChanged := false
	for before := range editor.Changes() {
		isChanged = true
		if before.Text != "" && isCarrying {
			carried = append(carried, before)
		}
	}
	if isChanged {
		p.Changes = append(p.Changes, draft.Change{
			Domain: composite, Defined: composite.Named, Values: editor.Changes(),
		})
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
func (x editing) holdIfUnpublished(p *plan, composite store.Domain, carried []kb.Value) error {
	var texts []string
	for _, combination := range carried {
		texts = append(texts, combination.Text)
	}
	lives, err := x.tx.Lives(x.ctx, composite, slices.Values(texts), x.base.LastImport)
	isUnpublished := func(v kb.Value) bool {
		published := lives[text.Key(v.Text)].At(x.base.LastImport)
		return published.Text == "" || published.Type != v.Type || !kb.SameName(published.CorrectTo, v.CorrectTo)
	}
	if slices.ContainsFunc(carried, isUnpublished) {
		p.needsReview = append(p.needsReview, composite.ID)
	}
	return err
}
