package rules

import (
	"slices"
	"strings"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/entity"
)

// Doubter finds doubts. It is for one goroutine.
type Doubter struct {
	Decisions *Decisions
	referee   compare.Referee
}

// value is a cell of one column.
type value struct {
	column int
	key    string
}

// Doubt takes an entity's records and their keys. It returns the two that disagree in the most
// columns, or the zero value.
//
// Two values no longer raise a doubt once records that have them are the same by decision.
// So nobody is asked about a pair twice, nor about a copy of it.
func (d *Doubter) Doubt(g compare.Group, keys []string) (doubt entity.Doubt) {
	conflicts := d.referee.Conflicts(g)
	var suspects []int
	holders := map[value][]*circle{}
	for member, columns := range conflicts {
		if columns != nil {
			suspects = append(suspects, member)
		}
		for _, column := range columns {
			v, c := value{column, g.Key(member, column)}, d.Decisions.circles[keys[member]]
			if c != nil && !slices.Contains(holders[v], c) {
				holders[v] = append(holders[v], c)
			}
		}
	}
	slices.SortFunc(suspects, func(a, b int) int { return strings.Compare(keys[a], keys[b]) })
	suspects, most := unlike(g, suspects, conflicts), 0
	for i, a := range suspects {
		for _, b := range suspects[i+1:] {
			open, count := uint32(0), 0
			for _, column := range conflicts[a] {
				ours, theirs := value{column, g.Key(a, column)}, value{column, g.Key(b, column)}
				isSettled := slices.ContainsFunc(holders[ours], func(c *circle) bool {
					return slices.Contains(holders[theirs], c)
				})
				if !isSettled && d.referee.Disagree(ours.key, theirs.key) {
					open, count = open|1<<column, count+1
				}
			}
			if count > most {
				doubt, most = entity.Doubt{Pair: entity.PairOf(keys[a], keys[b]), Columns: open}, count
			}
		}
	}
	return doubt
}

// unlike keeps the first of the members that have the same disputed values, and at most mostCompared.
func unlike(g compare.Group, members []int, conflicts [][]int) (kept []int) {
	for _, a := range members {
		isAlike := func(b int) bool {
			differs := func(column int) bool { return g.Key(a, column) != g.Key(b, column) }
			return slices.Equal(conflicts[a], conflicts[b]) && !slices.ContainsFunc(conflicts[a], differs)
		}
		if len(kept) < mostCompared && !slices.ContainsFunc(kept, isAlike) {
			kept = append(kept, a)
		}
	}
	return kept
}
