package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Rule is a combination that is not Correct: an Error, Invalid, or a synonym of another.
type Rule struct {
	kb.Value
	Correction Combination // for a synonym
	// Contradicts is another stored combination that has come to mean the same values, and says something else of them.
	Contradicts string
}

// firstStranger is above every ID that a domain has.
const firstStranger = text.ID(1) << 31

// seal makes the rules once all combinations are read, in an order that is the same for every store.
func (c *Composite) seal() {
	c.rules, c.strangers = map[Combination]Rule{}, make([]fitting, len(c.Fields))
	slices.SortFunc(c.wrong, func(a, b kb.Value) int { return strings.Compare(a.Text, b.Text) })
	next := firstStranger
	member := func(field *Domain, written string) text.ID {
		at := slices.Index(c.Fields, field)
		if id := cmp.Or(field.resolve(written), c.Stranger(at, written)); id != 0 {
			return id
		}
		next++
		for _, key := range field.keysOf(nil, written) {
			c.strangers[at].add(key, next)
		}
		return next
	}
	for _, v := range c.wrong {
		rule, isCorrectable := Rule{Value: v}, true
		combination, isWhole := c.resolve(v.Text, member)
		if v.CorrectTo != "" {
			rule.Correction, isCorrectable = c.resolve(v.CorrectTo, (*Domain).resolve)
		}
		if !isWhole || !isCorrectable {
			c.addStale(v.Text)
		} else if combination != rule.Correction {
			c.addRule(combination, rule)
		}
	}
	c.wrong = nil
}

func (c *Composite) addRule(combination Combination, rule Rule) {
	earlier, isTaken := c.rules[combination]
	switch {
	case isTaken && earlier.Correction == rule.Correction:
		return
	case isTaken:
		rule.Contradicts = earlier.Text
	case c.Lists(combination):
		rule.Contradicts = c.Spell(combination)
	}
	c.rules[combination] = rule
}

// Spell writes a combination of leading values as it would be stored.
func (c *Composite) Spell(combination Combination) string {
	members := make([]string, len(c.Fields))
	for field, d := range c.Fields {
		if member := combination[field]; member != 0 && member != Blank {
			members[field] = d.Spelling(member)
		}
	}
	return typed.Combine(members)
}

// HasRules reports whether any combination that counts is not Correct.
func (c *Composite) HasRules() bool { return len(c.rules) > 0 }

// Stranger returns the ID under which the rules have a value that its field's domain does not know, or 0.
func (c *Composite) Stranger(field int, value string) text.ID {
	if c.strangers[field].keys == nil {
		return 0
	}
	for _, key := range c.Fields[field].keysOf(nil, value) {
		if found := c.strangers[field].appendFound(nil, key); len(found) > 0 {
			return found[0]
		}
	}
	return 0
}

// RuleFor takes a combination in which every field has a leading value, a Stranger or Blank.
func (c *Composite) RuleFor(combination Combination) (Rule, bool) {
	rule, found := c.rules[combination]
	return rule, found
}
