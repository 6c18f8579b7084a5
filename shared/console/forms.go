package console

import (
	"html/template"
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
)

// complaint says why a form was refused. If it only names a form, that form is shown again as it was typed.
type complaint struct {
	isAboutForm bool
	form        string
	message     string
	field       string
	newLeaders  []steward.NewLeader
	status      int
}

// retry shows a page again with a problem beside its form, and with what was typed. It returns any other error.
func (v *visit) retry(err error, show func() error) error {
	mistake := problem.Of(err)
	if mistake == nil {
		return err
	}
	v.complain = complaint{
		message: say(mistake.Message), field: mistake.Field, status: problem.HTTPStatus(mistake.Code),
	}
	if mistake.Field == job.ColumnsField {
		v.complain.field = columnField(0)
	}
	if question := asQuestion(err); question != nil {
		v.complain.message, v.complain.newLeaders = "", question.NewLeaders
	}
	return v.showAsTyped(show)
}

// showAsTyped shows a page again with what its form has sent, and stores nothing.
func (v *visit) showAsTyped(show func() error) error {
	v.complain.isAboutForm, v.complain.form = true, v.field("do")
	return show()
}

// form is a form on a page. If it was refused, its fields come back as they were typed.
type form struct {
	v    *visit
	Name string
}

// Form returns the form that sends name in its field "do".
func (f frame) Form(name string) form { return form{f.v, name} }

// DomainID is that of the page's domain, or 0.
func (f form) DomainID() int { return f.v.domainID }

// IsSent reports whether the form is shown again, with what it has sent.
func (f form) IsSent() bool { return f.v.complain.isAboutForm && f.v.complain.form == f.Name }

// Problem returns why the form was not taken, or "".
func (f form) Problem() string {
	if !f.IsSent() {
		return ""
	}
	return f.v.complain.message
}

// Field returns a field's name as an attribute. If the field was refused, it also ties it to the message.
func (f form) Field(name string) template.HTMLAttr {
	attributes := `name="` + template.HTMLEscapeString(name) + `"`
	if f.Problem() != "" && f.v.complain.field == name {
		attributes += ` aria-invalid="true" aria-describedby="problem"`
	}
	return template.HTMLAttr(attributes)
}

// Value returns what a field has.
func (f form) Value(field, initial string) string {
	if !f.IsSent() {
		return initial
	}
	return f.v.field(field)
}

// Ticked is Value for a check box.
func (f form) Ticked(field string, initial bool) bool {
	if !f.IsSent() {
		return initial
	}
	return f.v.ticked(field)
}

// Has is Ticked for one of several boxes that share a name.
func (f form) Has(field, value string, initial bool) bool {
	if !f.IsSent() {
		return initial
	}
	return slices.Contains(f.v.r.PostForm[field], value)
}

// choice is one of a list to choose from.
type choice struct{ Value, Label string }

type option struct {
	choice
	Selected bool
}

// Options returns a list with a field's value selected. A value that it lacks is added, and so not lost.
func (f form) Options(field, initial string, choices []choice) (options []option) {
	value := f.Value(field, initial)
	if value != "" && !slices.ContainsFunc(choices, func(c choice) bool { return c.Value == value }) {
		choices = append(slices.Clip(choices), choice{value, value})
	}
	for _, c := range choices {
		options = append(options, option{c, c.Value == value})
	}
	return options
}

// choices builds a list from alternating values and labels.
func choices(pairs ...string) (all []choice) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, choice{pair[0], pair[1]})
	}
	return all
}

// plainChoices are their own labels.
func plainChoices(values []string) (all []choice) {
	for _, value := range values {
		all = append(all, choice{value, value})
	}
	return all
}
