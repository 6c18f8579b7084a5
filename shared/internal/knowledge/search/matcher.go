package search

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// matcher applies a Filter to one value at a time.
type matcher struct {
	Filter
	isNumeric bool
	ignored   fold.Ignored
	checker   *typed.Checker

	key       string   // of Text
	looseKeys []string // of Text without what the domain ignores
	readings  []string // the stored spellings of the numbers or dates that Text may mean, if they differ from it
}

func newMatcher(d kb.Definition, filter Filter) (m matcher, err error) {
	m = matcher{Filter: filter, isNumeric: d.DataType == kb.Integer || d.DataType == kb.Decimal}
	wanted := text.Clean(filter.Text)
	m.key = text.Key(wanted)
	if d.DataType != kb.String {
		m.readings = slices.DeleteFunc(readingsOf(d, wanted), func(reading string) bool { return reading == wanted })
	} else if m.ignored = fold.IgnoredBy(d); m.ignored != (fold.Ignored{}) {
		m.looseKeys = m.keysOf(wanted)
	}
	if filter.BreakRules {
		m.checker, err = typed.NewChecker(d, typed.Notation{})
	}
	return m, err
}

// readingsOf tries every notation, since 01/02/2024 may be either of two dates.
func readingsOf(d kb.Definition, wanted string) (readings []string) {
	for _, notation := range []typed.Notation{
		{DateOrder: kb.DMY, DecimalMark: kb.Point}, {DateOrder: kb.MDY, DecimalMark: kb.Comma}, {DateOrder: kb.YMD},
	} {
		checker, _ := typed.NewChecker(definition.Unruled(d), notation) // only rules can be wrong
		if canonical, err := checker.Canonical(wanted); err == nil {
			readings = append(readings, canonical)
		}
	}
	return readings
}

// keysOf keeps the words in their order, so that a key can be searched by its start.
func (m matcher) keysOf(value string) []string {
	inOrder := m.ignored
	inOrder.WordOrder = false
	return inOrder.AppendKeys(nil, value)
}

func (m matcher) isBeyondSQL() bool {
	return m.isNumeric || m.BreakRules || len(m.looseKeys) > 0 || len(m.readings) > 0
}

func (m matcher) matches(v kb.Value) bool {
	isSynonym := v.CorrectTo != ""
	switch {
	case m.Type != nil && v.Type != *m.Type, m.Pinned && !v.Pinned:
		return false
	case m.Synonyms && !isSynonym, m.NoSynonyms && isSynonym:
		return false
	case m.BreakRules && (v.Type != kb.Correct || m.checker.CheckRules(v.Text) == nil):
		return false
	}
	return m.has(text.Key(v.Text), m.key) || slices.Contains(m.readings, v.Text) || m.matchesLoosely(v.Text)
}

func (m matcher) has(key, wanted string) bool {
	return strings.HasPrefix(key, wanted) || m.Anywhere && strings.Contains(key, wanted)
}

func (m matcher) matchesLoosely(value string) bool {
	if len(m.looseKeys) == 0 {
		return false
	}
	for _, key := range m.keysOf(value) {
		for _, wanted := range m.looseKeys {
			if m.has(key, wanted) {
				return true
			}
		}
	}
	return m.ignored.WordOrder && m.hasEveryWord(value)
}

// hasEveryWord reports whether each word of Text starts one of the value's, in any order.
func (m matcher) hasEveryWord(value string) bool {
	wordsOf := func(s string) []string {
		apart := fold.Ignored{Accents: m.ignored.Accents, Punctuation: m.ignored.Punctuation}
		return strings.Fields(strings.Join(apart.AppendKeys(nil, s), " "))
	}
	words := wordsOf(value)
	return !slices.ContainsFunc(wordsOf(m.key), func(wanted string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return m.has(word, wanted) })
	})
}

// position is a value's place in the order.
type position struct {
	number float64 // infinite for text, which comes after the numbers
	key    string
}

func (m matcher) positionOf(key string) position {
	if m.isNumeric && strings.Trim(key, "-.0123456789") == "" {
		if number, err := strconv.ParseFloat(key, 64); err == nil {
			return position{number, key}
		}
	}
	return position{math.Inf(1), key}
}

func (p position) compare(other position) int {
	return cmp.Or(cmp.Compare(p.number, other.number), strings.Compare(p.key, other.key))
}
