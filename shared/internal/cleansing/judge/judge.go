// Package judge gives cleansing's verdicts on cells and rows. It does no I/O.
package judge

import (
	"errors"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Status is ordered from best to worst.
type Status uint8

// The statuses.
const (
	Correct Status = iota
	Corrected
	New
	Suggested
	Invalid
	Statuses // how many there are
)

func (s Status) String() string {
	return [Statuses]string{"Correct", "Corrected", "New", "Suggested", "Invalid"}[s]
}

// Verdict is what cleansing says of a cell.
type Verdict struct {
	Status  Status
	Guessed bool    // Leading comes from a suggestion
	Leading text.ID // the domain's value that the cell stands for, or 0

	Output, Confidence, Reason string
}

// Cell is one of a row's.
type Cell struct {
	Text     string
	IsNumber bool   // with a decimal point, whatever the Notation
	Unusable string // why it can be no value
}

// Options are a run's.
type Options struct {
	Notation    typed.Notation
	Suggest     bool
	AutoCorrect bool
	Floor       float64 // of a suggestion's score
	Tally       bool    // count the unknown values
	// TallyCombinations counts those that a composite does not list.
	TallyCombinations bool
}

// Judge is one goroutine's use of a domain.
type Judge struct {
	Domain *snapshot.Domain
	Tally  Tally // nil unless the Options ask for it

	options   Options
	checker   *typed.Checker
	isTyped   bool
	shape     func(string) string
	suggester *similar.Suggester // nil until it is needed
	recent    map[string]Verdict // suggestions, since unknown values repeat
}

// For returns a Judge for a domain that is no composite.
func For(domain *snapshot.Domain, options Options) (*Judge, error) {
	checker, err := typed.NewChecker(domain.Definition, options.Notation)
	j := &Judge{
		Domain:  domain,
		options: options,
		checker: checker,
		isTyped: domain.Definition.DataType != kb.String,
		shape:   shaper(domain.Definition.OutputCase),
		recent:  map[string]Verdict{},
	}
	if options.Tally {
		j.Tally = Tally{}
	}
	return j, err
}

func shaper(outputCase kb.Case) func(string) string {
	switch outputCase {
	case kb.Upper:
		return strings.ToUpper
	case kb.Lower:
		return strings.ToLower
	case kb.Title:
		return cases.Title(language.Und).String
	}
	return func(s string) string { return s }
}

func invalid(cell, reason string) Verdict {
	return Verdict{Status: Invalid, Output: cell, Confidence: "1", Reason: reason}
}

const notKnown = "not in the domain"

// Verdict judges a cell of the row with that number.
func (j *Judge) Verdict(cell Cell, row int) Verdict {
	v, value := j.lookUp(cell)
	if v.Status != New {
		return v
	}
	if j.options.Suggest && !j.isTyped && v.Reason == notKnown {
		v = j.suggest(v, value)
	}
	if j.Tally != nil && text.Check(value) == nil {
		j.Tally.Count(fold.SingleSpaced(j.withTerms(value)), row, v)
	}
	return v
}

func (j *Judge) withTerms(value string) string {
	if j.isTyped {
		return value
	}
	return j.Domain.Terms.Replace(value)
}

// Known is Verdict with no suggestion, and counts nothing.
func (j *Judge) Known(cell Cell) Verdict {
	v, _ := j.lookUp(cell)
	return v
}

// Standard returns the cell as it is matched: cleansed, and a number or a date in its stored spelling.
func (j *Judge) Standard(cell Cell) string {
	v, value := j.lookUp(cell)
	if j.isTyped && v.Status != Corrected {
		return value
	}
	return v.Output
}

// lookUp also returns the cell as the domain would store it.
func (j *Judge) lookUp(cell Cell) (Verdict, string) {
	if cell.Unusable != "" {
		return invalid(cell.Text, cell.Unusable), ""
	}
	value := text.Normalize(cell.Text)
	found := j.Domain.Find(value)
	if !found.Exists() && text.HasInvisibleEnd(value) { // with which an earlier release may have stored it
		value = text.Clean(value)
		found = j.Domain.Find(value)
	}
	if value == "" {
		if j.Domain.Definition.Rules.Required {
			return invalid(cell.Text, "blank, and the domain requires a value"), ""
		}
		return Verdict{Status: Correct, Output: cell.Text, Confidence: "1", Reason: "blank"}, ""
	}
	fit := snapshot.NoFit
	if !found.Exists() {
		found, fit = j.Domain.FindLoosely(value)
	}
	if j.isTyped && found.Type == kb.Correct { // Error values and synonyms are free text
		canonical, err := j.canonical(value, cell.IsNumber)
		switch {
		case err == nil:
			value, found, fit = canonical, j.Domain.Find(canonical), snapshot.NoFit
		case !found.Exists() || !errors.Is(err, typed.ErrAmbiguous):
			return invalid(cell.Text, err.Error()), value
		}
	}
	if found.Exists() {
		return j.onKnown(cell.Text, found, fit), value
	}
	return j.onUnknown(cell.Text, value, fit), value
}

func (j *Judge) canonical(value string, isNumber bool) (string, error) {
	if isNumber {
		value = j.checker.Respell(value)
	}
	canonical, err := j.checker.Canonical(value)
	if err != nil && !fold.IsPlain(value) {
		if plain, plainErr := j.checker.Canonical(fold.Plain(value)); plainErr == nil {
			return plain, nil
		}
	}
	return canonical, err
}

func (j *Judge) onKnown(cell string, found snapshot.Value, fit snapshot.Fit) Verdict {
	v := Verdict{Status: Corrected, Leading: j.Domain.Leading(found), Confidence: "1"}
	switch {
	case found.Leader != 0:
		v.Output, v.Reason = j.Domain.Text(found.Leader), "a synonym"
	case found.Type == kb.Error:
		return invalid(cell, "an Error value of the domain")
	case found.Type == kb.Invalid:
		return invalid(cell, "an Invalid value of the domain")
	default:
		v.Output, v.Reason = j.Domain.Text(found.Spelling), "another spelling"
	}
	switch {
	case v.Output == cell:
		v.Status, v.Reason = Correct, "a Correct value"
	case fit == snapshot.Ignoring:
		v.Reason = "a known value, but for its terms or what the domain ignores"
	}
	return v
}

func (j *Judge) onUnknown(cell, value string, fit snapshot.Fit) Verdict {
	v := Verdict{Status: New, Output: cell, Confidence: "0", Reason: notKnown}
	if replaced := j.withTerms(value); replaced != value {
		v.Output, value = replaced, replaced
	}
	if err := j.checker.CheckRules(value); err != nil {
		// The rule may ask for the very case that the output gets.
		if j.checker.Forbids(value) || j.checker.CheckRules(j.shape(value)) != nil {
			return invalid(cell, err.Error())
		}
	}
	if fit == snapshot.Several {
		v.Reason = "fits several values of the domain"
	}
	v.Output = j.shape(v.Output)
	return v
}
