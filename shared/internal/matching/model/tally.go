package model

import "dqs/shared/internal/matching/compare"

// tally counts how pairs agree, by column. A pair counts as a match as far as it is believed to be one.
type tally struct {
	matches             float64
	inMatches, inOthers []shares
	// inPlainMatches counts only the matches that differ in no other column.
	inPlainMatches []shares
}

func newTally(columns int) tally {
	return tally{0, make([]shares, columns), make([]shares, columns), make([]shares, columns)}
}

func (t *tally) add(p compare.Pattern, belief, pairs float64) {
	t.matches += belief * pairs
	differences := 0
	for _, level := range p {
		if level.Differs() {
			differences++
		}
	}
	for i, level := range p {
		t.inMatches[i].add(level, belief*pairs)
		t.inOthers[i].add(level, (1-belief)*pairs)
		if differences == 0 || differences == 1 && level.Differs() {
			t.inPlainMatches[i].add(level, belief*pairs)
		}
	}
}

// setM learns each column's m from the matches, and works the weights out.
func (m *Model) setM(t tally) {
	for i := range m.columns {
		c := &m.columns[i]
		c.m = withDefaults(t.inMatches[i])
		if differing := c.m[compare.Slightly] + c.m[compare.Different]; differing > mostDiffering {
			c.m[compare.Slightly] *= mostDiffering / differing
			c.m[compare.Different] *= mostDiffering / differing
		}
		c.m[compare.Different] = max(c.m[compare.Different], leastDifferent)
		// Only a pair with no other difference can show that another number is a mistake. Couples have two.
		plain := withDefaults(t.inPlainMatches[i])
		c.m[compare.OtherNumber] = min(max(plain[compare.OtherNumber], defaultM[compare.OtherNumber]), mostDiffering)
		c.m[compare.OtherDate] = min(max(plain[compare.OtherDate], defaultM[compare.OtherDate]), mostOtherDate)
		c.m[compare.OtherSuffix] = defaultM[compare.OtherSuffix]
		c.deriveWeights(t.inPlainMatches[i][compare.MistypedNumber] >= leastMistyped)
	}
}

// withDefaults turns counts into shares, as if a few more matches had been seen that agree as the defaults say.
func withDefaults(counts shares) shares {
	for level := range counts {
		counts[level] += defaultWorth * defaultM[level]
	}
	return counts.normalized()
}
