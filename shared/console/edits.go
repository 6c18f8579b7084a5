package console

import (
	"cmp"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// editValues takes the forms of a list of values: one to add, and one for those that are ticked.
func (v *visit) editValues(domain steward.Domain) error {
	show := func() error { return v.showValues(domain) }
	if v.field("do") != "add" {
		request, err := v.editsInForm(domain, v.field("action"))
		return v.edit(request, err, show, v.here)
	}
	request, err := v.additionsInForm(domain)
	next := v.here
	if len(request.Edits) == 1 {
		next = func(query ...string) string {
			return v.beside("/value", append(query, "value", text.Clean(request.Edits[0].Value))...)
		}
	}
	return v.edit(request, err, show, next)
}

// editValue takes the forms of one value's page.
func (v *visit) editValue(domain steward.Domain) error {
	action, next := cmp.Or(v.field("action"), v.field("do")), v.here
	if action == "rename" {
		next = func(query ...string) string { return v.here(append(query, "value", text.Clean(v.field("to")))...) }
	}
	request, err := v.editsInForm(domain, action)
	return v.edit(request, err, func() error { return v.showValue(domain) }, next)
}

// typedFields has the field in which each form takes the text that may be refused.
var typedFields = map[string]string{"add": "value", "rename": "to", "add-synonym": "synonym", "merge": "leader"}

// edit makes the edits unless the form has an error, and goes on to the next page.
func (v *visit) edit(
	request steward.EditRequest,
	err error,
	show func() error,
	next func(query ...string) string,
) error {
	var saved steward.Saved
	if err == nil {
		saved, err = v.steward.Edit(v.ctx, v.base, request)
	}
	switch question := asQuestion(err); {
	case err == nil:
		return v.goTo(next(noticeKey, noticeOf(saved)))
	case question != nil && question.Removal != nil:
		return v.confirmRemoval(request.Domain, question.Removal)
	case problem.Is(err, problem.BadLeader), problem.Is(err, problem.NoSuchValue):
		err = orAbout("leader", err)
	}
	return v.retry(orAbout(cmp.Or(typedFields[v.field("do")], "action"), err), show)
}

// additionsInForm takes one value from each line.
func (v *visit) additionsInForm(domain steward.Domain) (steward.EditRequest, error) {
	request := steward.EditRequest{Domain: domain, Consent: v.consent()}
	meaning, err := v.meaningInForm(v.field("action"), "")
	for line := range strings.Lines(v.field("value")) {
		if !text.Blank(line) {
			request.Edits = append(request.Edits, steward.Adding(text.Clean(line), meaning))
		}
	}
	return request, err
}

// editsInForm does one thing to each of a form's values.
func (v *visit) editsInForm(domain steward.Domain, action string) (steward.EditRequest, error) {
	request := steward.EditRequest{Domain: domain, Consent: v.consent()}
	values, err := v.seen()
	if err != nil {
		return request, err
	}
	if action == "rename" {
		renaming := steward.Renaming{Seen: values[0], To: v.fieldThatHad("to", values[0].Text)}
		renaming.KeepOld, renaming.KeepType = v.ticked("keep"), v.field("becomes") == "same"
		return renaming.Request(domain, request.Consent), nil
	}
	for _, value := range values {
		edits, err := v.editsOf(value, action)
		if err != nil {
			return request, err
		}
		request.Edits = append(request.Edits, edits...)
	}
	return request, nil
}

func (v *visit) editsOf(value kb.Value, action string) ([]catalog.Edit, error) {
	edit := catalog.Edit{Value: value.Text, Seen: &value}
	switch action {
	case "merge":
		into, err := v.synonymOf("leader", "")
		edit.Action, edit.Other = catalog.Merge, into.Leader
		return []catalog.Edit{edit}, err
	case "unpin":
		edit.Action = catalog.Unpin
	case "remove":
		edit.Action = catalog.Remove
	case "add-synonym":
		edit.Action = catalog.Check
		return []catalog.Edit{edit, steward.Adding(v.field("synonym"), steward.Meaning{Leader: value.Text})}, nil
	default:
		meaning, err := v.meaningInForm(action, value.CorrectTo)
		return []catalog.Edit{steward.Setting(value, value.Text, meaning)}, err
	}
	return []catalog.Edit{edit}, nil
}

var typesByName = map[string]kb.Type{"correct": kb.Correct, "error": kb.Error, "invalid": kb.Invalid}

func (v *visit) meaningInForm(name, givenLeader string) (steward.Meaning, error) {
	if name == "synonym" {
		return v.synonymOf("leader", givenLeader)
	}
	kind, isKnown := typesByName[name]
	if !isKnown {
		return steward.Meaning{}, badField("action", "choose what to do")
	}
	return steward.Meaning{Type: kind}, nil
}

type removalView struct {
	domainView
	*steward.Removal
	Unlisted int
	Fields   []choice // of the form that has asked for it
	Again    bool     // what was confirmed has changed since
}

func (v *visit) confirmRemoval(domain steward.Domain, removal *steward.Removal) error {
	view := removalView{
		domainView: domainView{domain},
		Removal:    removal,
		Unlisted:   removal.Count - len(removal.Lost),
		Fields:     v.postedFields("confirmed"),
		Again:      v.ticked("confirmed"),
	}
	return render(v, "remove", "Remove "+count(removal.Count, "value", "values")+"?", view)
}
