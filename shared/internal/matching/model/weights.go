package model

import (
	"math"

	"dqs/shared/internal/matching/compare"
)

// shares say how often each level occurs, among the pairs in which neither cell is blank.
type shares [compare.Levels]float64

func (s *shares) add(level compare.Level, amount float64) {
	if level != compare.Blank {
		s[level] += amount
	}
}

func (s shares) sum() (sum float64) {
	for _, share := range s {
		sum += share
	}
	return sum
}

func (s shares) normalized() shares {
	sum := s.sum()
	for level := range s {
		s[level] /= sum
	}
	return s
}

// deriveWeights computes the column's weights from m and u. knowsMistyped says that the file has
// shown typos in this column's numbers.
func (c *column) deriveWeights(knowsMistyped bool) {
	for level := range c.weights {
		c.weights[level] = bits(c.m[level] / c.u[level])
	}
	c.poolWeights()
	w := &c.weights
	w[compare.Equal] = bits(c.m[compare.Equal] + c.m[compare.Almost])
	// However seldom other pairs have them, these do not speak for a match.
	w[compare.Slightly], w[compare.Different] = min(w[compare.Slightly], 0), min(w[compare.Different], 0)
	w[compare.Shortened] = max(w[compare.Shortened], 0)
	w[compare.Swapped] = max(w[compare.Swapped], w[compare.Slightly])
	// The things that are most easily confused, such as the flats of one house, always differ so. Their u is 1.
	for _, level := range []compare.Level{compare.OtherNumber, compare.OtherDate, compare.OtherSuffix} {
		w[level] = bits(c.m[level])
	}
	if !knowsMistyped { // the next number is then more likely another thing
		w[compare.MistypedNumber] = w[compare.Different]
	}
}

// poolWeights gives neighbouring levels one weight wherever less agreement would count for more.
func (c *column) poolWeights() {
	type pool struct {
		m, u  float64
		first compare.Level
	}
	var pools []pool
	for level := compare.Almost; level <= compare.Different; level++ {
		p := pool{c.m[level], c.u[level], level}
		for last := len(pools) - 1; last >= 0 && pools[last].m/pools[last].u < p.m/p.u; last-- {
			p, pools = pool{p.m + pools[last].m, p.u + pools[last].u, pools[last].first}, pools[:last]
		}
		pools = append(pools, p)
	}
	for _, p := range pools {
		for level := p.first; level <= compare.Different; level++ {
			c.weights[level] = bits(p.m / p.u)
		}
	}
}

// measureRarity computes each value's rarity from counts, the number of things that have it. own is how many of those
// are the compared pair itself, which does not count.
func (c *column) measureRarity(cells *compare.Column, counts []int32, own int32) {
	total := 1.0
	for _, count := range counts[1:] {
		total += float64(count)
	}
	c.rarity = make([]float32, len(counts))
	for v, count := range counts {
		// In a small file a value is rarer than its share says, if it is long and the column's values seldom repeat.
		byLength := math.Exp2(-lengthBits(cells.Spelling(compare.Value(v))))
		rarest := min(max(1.0/imaginedRecords, byLength, c.u[compare.Equal]), 1/total)
		c.rarity[v] = -bits(float64(max(count-own, 0))/total + rarest)
	}
}

// lengthBits is the least that a value tells by its length. Beyond ASCII a character often stands for a syllable.
func lengthBits(spelling string) (sum float64) {
	const ofLetter, ofSyllable = 1, 3
	for i := range len(spelling) {
		if spelling[i] < 0x80 {
			sum += ofLetter
		} else {
			sum += ofSyllable
		}
	}
	return sum
}

// countThings counts each value once for each thing that has it. With no clusters, each record is taken for a thing.
// Rows that are mostly blank may be any number of things, so each of them counts.
func countThings(t *compare.Table, cells *compare.Column, clusters [][]compare.Record) []int32 {
	counts := make([]int32, cells.Values())
	copy(counts, cells.Counts)
	lastCluster := make([]int32, len(counts)) // by value, from 1
	for i, members := range clusters {
		for _, a := range members {
			v := cells.Cells[a]
			if lastCluster[v] == int32(i+1) {
				counts[v]--
			}
			lastCluster[v] = int32(i + 1)
		}
	}
	for a, rows := range t.Rows {
		if rows > 1 && t.IsMostlyBlank(compare.Record(a)) {
			counts[cells.Cells[a]] += rows - 1
		}
	}
	return counts
}
