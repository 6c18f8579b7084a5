package model

import (
	"slices"

	"dqs/shared/internal/matching/compare"
)

// In a file with few duplicates, the pairs that only resemble each other would teach the model,
// round by round, that resemblance is enough. So it learns mostly from clear matches.

// clearMatches returns, for each pattern, whether it is equal in one column,
// and agrees in half of its filled ones and in one with many values.
func clearMatches(t *compare.Table, patterns []compare.Pattern) []bool {
	most := slices.MaxFunc(t.Columns, func(a, b *compare.Column) int { return a.Values() - b.Values() }).Values()
	isClear := make([]bool, len(patterns))
	for at, p := range patterns {
		var filled, agreeing int
		var hasEqual, hasVaried bool
		for i, level := range p {
			values := t.Columns[i].Values()
			if isConstant := values <= 2; level == compare.Blank || isConstant {
				continue
			}
			if filled++; level <= compare.Almost || level == compare.Swapped || level == compare.MistypedNumber {
				agreeing++
			}
			hasEqual = hasEqual || level == compare.Equal
			hasVaried = hasVaried || level <= compare.Almost && float64(values) > leastVariety*float64(most)
		}
		isClear[at] = hasEqual && hasVaried && 2*agreeing >= filled
	}
	return isClear
}

// discountLookalikes scales down the beliefs in the other pairs, if they outweigh their share.
func discountLookalikes(beliefs []float64, isClear []bool) {
	var inClear, inOthers float64
	for at, belief := range beliefs {
		if isClear[at] {
			inClear += belief
		} else {
			inOthers += belief
		}
	}
	for at := range beliefs {
		if !isClear[at] && inOthers > lookalikeShare*inClear {
			beliefs[at] *= lookalikeShare * inClear / inOthers
		}
	}
}
