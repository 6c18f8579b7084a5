// Package judge gives cleansing's verdicts on cells and rows. It does no I/O.
package judge

import (
	"cmp"
	"strings"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text/fold"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Cell is one cell of a row.
type Cell struct {
	Text     string
	IsNumber bool   // with a decimal point, whatever the Notation
	Unusable string // why it can be no value
}

// Options are the settings with which a run judges cells.
type Options struct {
	Notation    typed.Notation
	Suggest     bool
	AutoCorrect bool
	Floor       float64 // of a suggestion's score
	Tally       bool    // count the unknown values
	// TallyCombinations asks for a count of the combinations that a composite does not list.
	TallyCombinations bool
}

// Judge checks cells against one domain. It is not safe for concurrent use.
type Judge struct {
	Domain *snapshot.Domain
	// Seen gets the unknown values, if the Options ask for them. The caller empties it.
	Seen []tally.Counted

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

// Verdict judges a cell, and notes it in Seen if it is unknown.
func (j *Judge) Verdict(cell Cell) Verdict {
	v := j.Unnoted(cell)
	j.note(v, v.Status)
	return v
}

// Unnoted is like Verdict, but does not add the cell to Seen.
func (j *Judge) Unnoted(cell Cell) Verdict {
	v, value := j.lookUp(cell)
	if j.options.Suggest && !j.isTyped && v.Status == New && v.Reason == notKnown {
		return j.suggest(v, value)
	}
	return v
}

// note adds an unknown cell to Seen. status is the cell's final status, which a composite may have changed.
func (j *Judge) note(v Verdict, status Status) {
	if !j.options.Tally {
		return
	}
	if v.Status = status; v.unknown != "" {
		if seen, isValue := v.Seen(); isValue {
			j.Seen = append(j.Seen, seen)
		}
	}
}

// Known is like Verdict, but makes no suggestion and does not add the cell to Seen.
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

// WhyUnreadable says why a cell cannot be read as the domain's type of number or date. It returns "" if the cell can be
// read, or if the domain holds text.
func (j *Judge) WhyUnreadable(cell Cell) string {
	if !j.isTyped || j.find(cell.Text, cell.IsNumber).unfit == nil {
		return ""
	}
	if v := j.Known(cell); v.Status == Invalid { // which a rule that rewrites cells may prevent
		return v.Reason
	}
	return ""
}

// StillUnknown returns the value about which a steward would now be asked, in place of one that a run has noted.
// It returns "" if the domain has an answer by now.
func (j *Judge) StillUnknown(value, original string) string {
	if !j.isTyped {
		return fold.SingleSpaced(j.Known(Cell{Text: cmp.Or(original, value)}).unknown)
	}
	// The value is already in its stored form, so the rules that rewrite cells must not be applied to it.
	if f := j.find(value, true); !f.Exists() && f.unfit == nil {
		return j.onUnknown(value, f).unknown
	}
	return ""
}
