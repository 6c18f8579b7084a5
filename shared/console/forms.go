package console

import "slices"

// form is one of a page's. If it was not taken, its fields come back as they were typed.
type form struct {
	v    *visit
	Name string
}

// Form returns the one that sends that name as its field "do".
func (f frame) Form(name string) form { return form{f.v, name} }

// Problem returns why the form was not taken, or "".
func (f form) Problem() string {
	if f.v.complain.form != f.Name {
		return ""
	}
	return f.v.complain.message
}

// Value returns what a field has.
func (f form) Value(field, initial string) string {
	if f.Problem() == "" {
		return initial
	}
	return f.v.field(field)
}

// Ticked is Value for a check box.
func (f form) Ticked(field string, initial bool) bool {
	if f.Problem() == "" {
		return initial
	}
	return f.v.ticked(field)
}

// Has is Ticked for one of several boxes that share a name.
func (f form) Has(field, value string, initial bool) bool {
	if f.Problem() == "" {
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

// choices takes values and labels in turn.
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
