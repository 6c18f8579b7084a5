// Package model weighs how two records agree, as Fellegi and Sunter do, and learns the weights with no labels.
//
// For each column and level of agreement, m is how often two records of one thing have that level,
// and u is how often two records of different things have it. The level's weight is log2(m/u), in bits.
// A pair's weight is the prior plus its columns' weights.
package model

import (
	"math"

	"dqs/shared/internal/matching/compare"
)

// Model scores the pairs of one table. Several goroutines may use it at once.
type Model struct {
	// Prior is the weight of any pair before it is compared.
	Prior float32
	// IsLearned is false if there was too little to learn from, so that the default weights are used.
	IsLearned bool

	table   *compare.Table
	columns []column
	order   []int // the columns, the most telling first
	seed    uint64
}

// column is what the model knows about one column.
type column struct {
	m, u    shares
	weights [compare.Levels]float32 // for Equal it is only m's part, to which a value's rarity is added
	rarity  []float32               // by value: -log2 of its term frequency

	// followers are the later columns that often agree when this one does, even between different things.
	followers columnSet
	ceilings  [compare.MostColumns]float32 // by follower: the most that it adds to this column
}

// columnSet has a bit for each column.
type columnSet uint32

func (s columnSet) has(column int) bool { return s>>column&1 != 0 }

// Parts has a weight for each column.
type Parts [compare.MostColumns]float32

func bits(ratio float64) float32 { return float32(math.Log2(ratio)) }

// Probability turns a weight into the probability of a match.
func Probability(weight float32) float32 { return float32(1 / (1 + math.Exp2(-float64(weight)))) }

// weight returns what a level counts for between two values. No likeness counts for more than being equal would.
func (c *column) weight(level compare.Level, a, b compare.Value) float32 {
	if level == compare.Blank {
		return 0
	}
	if level != compare.Equal && c.weights[level] <= 0 {
		return c.weights[level]
	}
	ifEqual := max(c.weights[compare.Equal]+min(c.rarity[a], c.rarity[b]), 0)
	if level == compare.Equal {
		return ifEqual
	}
	return min(c.weights[level], ifEqual)
}

// MeanWeight returns what a column's level counts for, on average over the records.
func (m *Model) MeanWeight(column int, level compare.Level) float32 {
	cells := m.table.Columns[column]
	var sum float64
	for v := compare.Value(1); int(v) < cells.Values(); v++ {
		sum += float64(cells.Counts[v]) * float64(m.columns[column].weight(level, v, v))
	}
	return float32(sum / float64(max(cells.Filled, 1)))
}

// Weigh returns a pair's weight, and puts each column's part of it in parts.
func (m *Model) Weigh(a, b compare.Record, p compare.Pattern, parts *Parts) float32 {
	var agreeing columnSet
	for i, cells := range m.table.Columns {
		parts[i] = m.columns[i].weight(p[i], cells.Cells[a], cells.Cells[b])
		if parts[i] > 0 {
			agreeing |= 1 << i
		}
	}
	return m.Prior + m.countOnce(m.order, agreeing, parts)
}

// countOnce lowers the parts of columns that say the same thing, and returns the sum of those in order.
//
// A column that counts in full holds its followers to their ceilings, and a column that is held holds no other.
// If that would cost more than the column adds, the column counts for nothing instead.
// Since the better of the two is taken, more agreement never lowers the sum.
func (m *Model) countOnce(order []int, inFull columnSet, parts *Parts) (sum float32) {
	for at, i := range order {
		held := m.columns[i].followers & inFull
		if !inFull.has(i) || held == 0 {
			sum += parts[i]
			continue
		}
		without, later, cost := *parts, order[at+1:], float32(0)
		for _, follower := range later {
			if ceiling := m.columns[i].ceilings[follower]; held.has(follower) && parts[follower] > ceiling {
				parts[follower], cost = ceiling, cost+parts[follower]-ceiling
			}
		}
		if cost <= parts[i] {
			sum, inFull = sum+parts[i], inFull&^held
			continue
		}
		without[i] = 0
		sumWith, sumWithout := parts[i]+m.countOnce(later, inFull&^held, parts), m.countOnce(later, inFull, &without)
		if sumWithout > sumWith {
			*parts = without
		}
		return sum + max(sumWith, sumWithout)
	}
	return sum
}

// IsHeldBack reports whether a pair would be more likely a match than not if all its columns counted in full.
func (m *Model) IsHeldBack(a, b compare.Record, p compare.Pattern) bool {
	sum := m.Prior
	for i, cells := range m.table.Columns {
		sum += m.columns[i].weight(p[i], cells.Cells[a], cells.Cells[b])
	}
	return sum >= 0
}
