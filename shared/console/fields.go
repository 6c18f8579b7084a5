package console

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// This file reads what a form has sent.

func (v *visit) field(name string) string { return v.r.PostForm.Get(name) }

func (v *visit) ticked(name string) bool { return v.field(name) != "" }

// withoutBreaks is what a text field makes of the text that it is given.
var withoutBreaks = strings.NewReplacer("\r", "", "\n", "", "\x00", "\ufffd")

// plainBreaks takes out the differences that a text area makes.
var plainBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\ufffd")

// fieldThatHad reads a text field. If the person has left it alone, it returns exactly what the field was given.
func (v *visit) fieldThatHad(name, given string) string {
	if v.field(name) == withoutBreaks.Replace(given) {
		return given
	}
	return v.field(name)
}

// badField is the problem of a field that cannot be read.
func badField(name, format string, args ...any) error {
	return problem.About(name, problem.New(kb.BadSettings, problem.BadRequest, format, args...))
}

// orAbout blames a field for a problem that names none.
func orAbout(name string, err error) error {
	if mistake := problem.Of(err); mistake == nil || mistake.Field != "" || asQuestion(err) != nil {
		return err
	}
	return problem.About(name, err)
}

// number reads a field that may be left empty.
func (v *visit) number(name, label string) (int, error) {
	typed := strings.TrimSpace(v.field(name))
	number, err := strconv.Atoi(typed)
	if typed != "" && (err != nil || number < 0) {
		return 0, badField(name, "%s must be a whole number, or empty", problem.Plain(label))
	}
	return number, nil
}

// amount reads a number that may have decimals, or be left empty.
func (v *visit) amount(name, label string) (float64, error) {
	number, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(v.field(name)), "0"), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, badField(name, "%s must be a number", problem.Plain(label))
	}
	return number, nil
}

// postedFields returns all of them, each with its name as its Label, so that a page can send them again.
func (v *visit) postedFields(except ...string) (fields []choice) {
	for _, name := range slices.Sorted(maps.Keys(v.r.PostForm)) {
		for _, value := range v.r.PostForm[name] {
			if !slices.Contains(except, name) {
				fields = append(fields, choice{Value: value, Label: name})
			}
		}
	}
	return fields
}
