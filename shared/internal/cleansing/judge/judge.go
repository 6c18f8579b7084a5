// Package judge gives cleansing's verdicts on cells and rows. It does no I/O.
package judge

import (
	"strings"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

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

	options Options
	checker *typed.Checker
	isTyped bool
	shape   func(string) string
	// These are nil until they are needed.
	suggester, unwanted *similar.Suggester
	recent              map[string]Verdict // suggestions, since unknown values repeat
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
		return fold.NewTitler().Title
	}
	return func(s string) string { return s }
}

// Verdict judges a cell of the row with that number, and counts it if it is unknown.
func (j *Judge) Verdict(cell Cell, row int) Verdict {
	v := j.uncounted(cell)
	j.count(v, row)
	return v
}

func (j *Judge) uncounted(cell Cell) Verdict {
	v, value := j.lookUp(cell)
	if j.options.Suggest && !j.isTyped && v.Status == New && v.Reason == notKnown {
		return j.suggest(v, value)
	}
	return v
}

func (j *Judge) count(v Verdict, row int) {
	if j.Tally != nil && v.unknown != "" && text.Check(v.unknown) == nil {
		j.Tally.Count(fold.SingleSpaced(v.unknown), row, v)
	}
}

// Known is Verdict with no suggestion, and counts nothing.
func (j *Judge) Known(cell Cell) Verdict {
	v, _ := j.lookUp(cell)
	return v
}

// Standard returns the cell as it is matched: cleansed, and a number or a date in its stored spelling.
func (j *Judge) Standard(cell Cell) string {
	switch v, value := j.lookUp(cell); {
	case v.IsBlank:
		return ""
	case j.isTyped && v.Status != Corrected:
		return value
	default:
		return v.Output
	}
}
