package model

import (
	"math"

	"dqs/shared/internal/matching/compare"
)

// Weights are what a model has learned, as plain data. They hold nothing of any cell, and are stored as JSON.
type Weights struct {
	Prior     float32         `json:"prior"`
	IsLearned bool            `json:"isLearned"`
	Order     []int           `json:"order"`
	Columns   []ColumnWeights `json:"columns"`
}

// ColumnWeights are the weights of one column.
type ColumnWeights struct {
	// Levels is in the order of the levels. A new level can only be added at the end.
	Levels        [compare.Levels]float32 `json:"levels"`
	EqualByChance float64                 `json:"equalByChance"`
	Ceilings      map[int]float32         `json:"ceilings,omitempty"` // by follower
}

// Weights returns the model's weights in the form that Restore takes.
func (m *Model) Weights() Weights {
	w := Weights{Prior: m.Prior, IsLearned: m.IsLearned, Order: m.order}
	for _, c := range m.columns {
		own := ColumnWeights{Levels: c.weights, EqualByChance: c.u[compare.Equal], Ceilings: map[int]float32{}}
		for follower := range m.columns {
			if c.followers.has(follower) {
				own.Ceilings[follower] = c.ceilings[follower]
			}
		}
		w.Columns = append(w.Columns, own)
	}
	return w
}

// Restore applies the weights to another table of the same columns. The model is ready after CountTerms.
func Restore(t *compare.Table, w Weights) *Model {
	m := &Model{
		Prior: w.Prior, IsLearned: w.IsLearned, table: t, order: w.Order, columns: make([]column, len(w.Columns)),
	}
	for i, stored := range w.Columns {
		c := &m.columns[i]
		c.weights, c.u[compare.Equal] = stored.Levels, stored.EqualByChance
		for follower, ceiling := range stored.Ceilings {
			c.followers, c.ceilings[follower] = c.followers|1<<follower, ceiling
		}
	}
	return m
}

// For returns the model for an excerpt of its table.
func (m *Model) For(e compare.Excerpt) *Model {
	small := &Model{Prior: m.Prior, IsLearned: m.IsLearned, table: e.Table, order: m.order}
	for i, c := range m.columns {
		whole := c.rarity
		c.rarity = make([]float32, len(e.Originals[i]))
		for v, original := range e.Originals[i] {
			if c.rarity[v] = whole[original]; original == 0 {
				c.rarity[v] = math.MaxFloat32 // so that the other value's rarity decides
			}
		}
		small.columns = append(small.columns, c)
	}
	return small
}
