// Package typed checks Correct values against a domain's data type and rules,
// and gives numbers and dates their one stored spelling.
package typed

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// ErrAmbiguous is in the chain of an error that a Notation would settle.
var ErrAmbiguous = errors.New("can be read as two different")

// NullIsNoSynonym is why text.Null cannot be given a leading value.
const NullIsNoSynonym = text.Null + " stands for no value, and cannot be a synonym: make it the leading value instead"

// Notation is how a file writes numbers and dates. Zero fields are unknown.
type Notation struct {
	DateOrder   kb.DateOrder
	DecimalMark kb.DecimalMark
}

// Checker applies one domain's data type and rules.
type Checker struct {
	Rewriter Rewriter

	dataType kb.DataType
	notation Notation
	optional []bool // by field of a composite
	rules    rules
}

// NewChecker returns a Problem if the definition makes no sense.
func NewChecker(definition kb.Definition, notation Notation) (*Checker, error) {
	c := &Checker{dataType: definition.DataType, notation: notation, optional: OptionalFields(definition)}
	var badRules, badRewrite error
	c.rules, badRules = compile(definition)
	c.Rewriter, badRewrite = NewRewriter(definition.Rewrite)
	if err := cmp.Or(checkComposite(definition), badRules, badRewrite); err != nil {
		return nil, err
	}
	return c, nil
}

// Canonical returns the stored spelling of a normalized value.
func (c *Checker) Canonical(value string) (canonical string, err error) {
	if text.IsNull(value) && c.optional == nil {
		return text.Null, nil
	}
	switch c.dataType {
	case kb.Integer, kb.Decimal:
		canonical, err = canonicalNumber(value, c.notation.DecimalMark, c.dataType == kb.Integer)
	case kb.Date:
		canonical, err = canonicalDate(value, c.notation.DateOrder)
	default:
		if c.optional == nil {
			return value, nil
		}
		canonical, err = canonicalCombination(value, c.optional)
	}
	if err != nil {
		return "", problem.Flawf("%s %w", text.Quote(value), err)
	}
	return canonical, text.Check(canonical)
}

// stored is Canonical for a value that a person has typed, and so may have copied from the domain.
func (c *Checker) stored(value string) (string, error) {
	if c.IsCanonical(value) {
		return value, nil
	}
	return c.Canonical(value)
}

// Admit returns the stored spelling of a typed Correct value, or why the domain cannot have it.
func (c *Checker) Admit(value string) (string, error) {
	canonical, err := c.stored(value)
	switch {
	case errors.Is(err, ErrAmbiguous) && c.dataType == kb.Date:
		return "", fmt.Errorf("%s can be read in two ways: write it like 2024-01-31", text.Quote(value))
	case errors.Is(err, ErrAmbiguous):
		return "", fmt.Errorf(
			"%s can be read in two ways: write it like 1234 or 1.5, with no zeros that end the decimals",
			text.Quote(value))
	case err != nil:
		return "", err
	}
	return canonical, c.CheckRules(canonical)
}

// Spellings returns the texts under which a typed value may be stored, the most literal first.
func (c *Checker) Spellings(typed string) []string {
	spellings := []string{text.Normalize(typed), text.Clean(typed)}
	if canonical, err := c.stored(spellings[1]); err == nil {
		spellings = append(spellings, canonical)
	}
	return slices.Compact(spellings)
}
