package console

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// editValues takes the forms of a list of values: one to add, and one for those that are ticked.
func (v *visit) editValues() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	if v.field("do") == "add" {
		return v.addValue(domain)
	}
	return v.editSeen(domain, v.field("action"), v.showValues, v.here)
}

func (v *visit) addValue(domain catalog.DomainStatus) error {
	value := v.field("value")
	edit, err := v.meaningOf(value, v.field("action"))
	edit.Seen = &kb.Value{}
	if err == nil {
		_, err = v.store.Edit(v.ctx, v.write(), domain.Name, edit)
	}
	if err != nil {
		return v.retry(err, v.showValues)
	}
	return v.goTo(v.address("/value", "domain", domain.Name, "value", text.Clean(value), noticeKey, "saved"))
}

// editValue takes the forms of one value's page.
func (v *visit) editValue() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	action, next := cmp.Or(v.field("action"), v.field("do")), v.here
	if action == "rename" {
		next = func(query ...string) string { return v.here(append(query, "value", text.Clean(v.field("to")))...) }
	}
	return v.editSeen(domain, action, v.showValue, next)
}

// editSeen does one thing to each of a form's values, or to none.
func (v *visit) editSeen(domain catalog.DomainStatus, action string, show func() error, next func(query ...string) string) error {
	values, err := v.seen()
	if err != nil {
		return v.retry(err, show)
	}
	var edits []catalog.Edit
	if action == "remove" {
		var confirmed bool
		if edits, confirmed, err = v.removal(domain, values); err == nil && !confirmed {
			return v.confirmRemoval(domain, values, edits)
		}
	} else {
		edits, err = v.editsOf(values, action)
	}
	var result kb.Result
	if err == nil {
		result, err = v.store.Edit(v.ctx, v.write(), domain.Name, edits...)
	}
	if err != nil {
		return v.retry(err, show)
	}
	return v.goTo(next(noticeKey, noticeOf(result)))
}

func (v *visit) editsOf(values []kb.Value, action string) (edits []catalog.Edit, err error) {
	// Synonyms first, so that their leading value is free to change with them.
	slices.SortStableFunc(values, func(a, b kb.Value) int { return cmp.Compare(b.CorrectTo, a.CorrectTo) })
	for _, value := range values {
		edit := catalog.Edit{Value: value.Text}
		switch action {
		case "rename":
			edit = catalog.Edit{Action: catalog.Rename, Value: value.Text, Other: v.field("to"), DropOld: !v.ticked("keep")}
		case "merge":
			if edit.Other, err = v.leader(); kb.SameName(edit.Other, value.Text) && len(values) > 1 {
				continue // the one that stays was ticked too
			}
			edit.Action = catalog.Merge
		case "unpin":
			edit.Action = catalog.Unpin
		case "add-synonym":
			edits = append(edits, catalog.Edit{Action: catalog.Check, Value: value.Text, Seen: &value},
				catalog.Edit{Action: catalog.Set, Value: v.field("synonym"), Other: value.Text, Seen: &kb.Value{}})
			continue
		default:
			edit, err = v.meaningOf(value.Text, action)
		}
		if err != nil {
			return nil, err
		}
		edit.Seen = &value
		edits = append(edits, edit)
	}
	return edits, nil
}

var typesByName = map[string]kb.Type{"correct": kb.Correct, "error": kb.Error, "invalid": kb.Invalid}

func (v *visit) meaningOf(value, name string) (edit catalog.Edit, err error) {
	edit = catalog.Edit{Action: catalog.Set, Value: value}
	if name == "synonym" {
		edit.Other, err = v.leader()
		return edit, err
	}
	var known bool
	if edit.Type, known = typesByName[name]; !known {
		err = kb.Problemf(kb.BadSettings, "choose what to do")
	}
	return edit, err
}

func (v *visit) leader() (string, error) {
	if text.Blank(v.field("leader")) {
		return "", kb.Problemf(kb.BadSettings, "type the leading value")
	}
	return v.field("leader"), nil
}

// removal names each synonym that goes with the values. It is confirmed only if
// the person has seen exactly those.
func (v *visit) removal(domain catalog.DomainStatus, values []kb.Value) (edits []catalog.Edit, confirmed bool, err error) {
	var synonyms, leaders []catalog.Edit
	listed := map[string]bool{}
	list := func(to *[]catalog.Edit, value kb.Value) {
		if !listed[value.Text] {
			listed[value.Text] = true
			*to = append(*to, catalog.Edit{Action: catalog.Remove, Value: value.Text, Seen: &value})
		}
	}
	for _, value := range values {
		if value.CorrectTo != "" {
			list(&synonyms, value)
			continue
		}
		list(&leaders, value)
		_, its, err := v.store.ShowValue(v.ctx, v.place(domain), value.Text)
		if err != nil {
			return nil, false, err
		}
		for _, synonym := range its {
			list(&synonyms, synonym)
		}
	}
	edits = slices.Concat(synonyms, leaders)
	return edits, v.field("confirmed") == fingerprint(edits), nil
}

type removalView struct {
	domainView
	Chosen      []kb.Value
	Lost        []kb.Value
	Unlisted    int
	Fingerprint string
	Form        string
	Again       bool // what was confirmed has changed since
}

func (v *visit) confirmRemoval(domain catalog.DomainStatus, values []kb.Value, edits []catalog.Edit) error {
	const mostListed = 100
	view := removalView{
		domainView:  domainView{domain},
		Chosen:      values,
		Unlisted:    max(0, len(edits)-mostListed),
		Fingerprint: fingerprint(edits),
		Form:        v.field("do"),
		Again:       v.ticked("confirmed"),
	}
	for _, edit := range slices.Backward(edits[view.Unlisted:]) {
		view.Lost = append(view.Lost, *edit.Seen)
	}
	return render(v, "remove", "Remove "+count(len(edits), "value", "values")+"?", view)
}

// fingerprint stands for something that a page has shown.
func fingerprint[T any](shown T) string {
	encoded, _ := json.Marshal(shown) // plain fields cannot fail
	return fmt.Sprintf("%.12x", sha256.Sum256(encoded))
}
