package rules

import (
	"slices"

	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/entity"
)

// mostCompared is with how many others each record of an entity is compared when the entity is divided.
const mostCompared = 100

// Enforce makes new decisions hold with the least change, and returns each record's group for Assign.
// It needs only the entities concerned, and takes each record's cells as compare.Key has them.
//
// Entities that a decision joins become one. If that has two records which must be apart,
// it is divided no further than it must be, and every other record goes with those that it is most like.
func (u Update) Enforce(cells [][]string) []uint32 {
	together, apart := u.Decisions.among(u.Records)
	wholes, ties := cluster.NewSets(len(u.Records)), cluster.NewTies(len(u.Records))
	firstRows := map[entity.ID]uint32{}
	for row, r := range slices.Backward(u.Records) {
		firstRows[r.Entity] = uint32(row)
	}
	for row, r := range u.Records {
		wholes.Join(firstRows[r.Entity], uint32(row))
	}
	for _, rows := range together {
		for _, row := range rows[1:] {
			wholes.Join(wholes.Find(rows[0]), wholes.Find(row))
			ties.Joined(rows[0], row)
		}
	}
	disputed := map[uint32][]uint32{} // by whole: its records that must be apart from another
	for _, pair := range apart {
		if whole := wholes.Find(pair[0]); whole == wholes.Find(pair[1]) {
			disputed[whole] = append(disputed[whole], pair[:]...)
			ties.KeepApart(pair[0], pair[1])
		}
	}
	members := map[uint32][]uint32{}
	for row, whole := range wholes.Roots() {
		if disputed[whole] == nil {
			ties.Joined(whole, uint32(row))
		} else {
			members[whole] = append(members[whole], uint32(row))
		}
	}
	for whole, rows := range members {
		for _, e := range u.likenesses(rows, disputed[whole], cells) {
			if ties.Allows(e.A, e.B) {
				ties.Joined(e.A, e.B)
			}
		}
	}
	return ties.Roots()
}

// likenesses returns pairs of the rows, the most alike first. Those that were in one entity come before all others.
func (u Update) likenesses(rows, disputed []uint32, cells [][]string) (edges []cluster.Edge) {
	var own [][]string
	for _, row := range rows {
		own = append(own, cells[row])
	}
	others := rows
	if len(rows) > mostCompared {
		slices.Sort(disputed)
		others = slices.Compact(disputed)
		others = others[:min(len(others), mostCompared)]
	}
	comparer := compare.TableOf(own).NewComparer()
	var pattern compare.Pattern
	for _, other := range others {
		b, _ := slices.BinarySearch(rows, other)
		for a, row := range rows {
			pattern = comparer.AppendPattern(pattern[:0], compare.Record(b), compare.Record(a))
			e := cluster.Edge{A: other, B: row, Score: likeness(pattern)}
			if u.Records[row].Entity == u.Records[other].Entity {
				e.Score += float32(2 * len(pattern))
			}
			edges = append(edges, e)
		}
	}
	cluster.BestFirst(edges)
	return edges
}

// likeness counts each column from -1 to 1. It only says which of two pairs is nearer, and so needs no weights.
func likeness(p compare.Pattern) (sum float32) {
	for _, level := range p {
		switch {
		case level == compare.Equal:
			sum++
		case level.Differs():
			sum--
		case level != compare.Blank:
			sum += 0.5
		}
	}
	return sum
}
