package similar

import (
	"context"
	"slices"

	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/parallel"
)

// GroupFloor is the least score, by default, of spellings that are taken for one value.
const GroupFloor = 0.7

// Spelling is one of a column's, and how many cells have it.
type Spelling struct {
	Text  string
	Count int
}

// Member says which group a spelling is in.
type Member struct {
	Leader int     // the group's first spelling
	Score  float64 // against that
}

// Group finds the spellings that are the same value.
func Group(ctx context.Context, spellings []Spelling, floor float64) ([]Member, error) {
	list := NewList()
	for i, s := range spellings {
		list.Add(s.Text, uint32(i))
	}
	list.Seal(3)
	// doubted is the score of a pair, given what the Ranker makes of it.
	doubted := func(a uint32, other Ranked) float32 {
		b, score := other.Value, other.Score
		doubt := byFrequency(spellings[a], spellings[b])
		if isOneWord := len(list.words.at(a)) == 1 && len(list.words.at(b)) == 1; isOneWord {
			doubt *= 1.6 // no other word bears the likeness out
		}
		if other.Adds {
			doubt *= 2
		}
		return max(1-doubt*(1-score), 0)
	}
	rankers := make([]*Ranker, parallel.Workers())
	for i := range rankers {
		rankers[i] = list.NewRanker()
	}
	found := make([][]cluster.Edge, len(rankers))
	err := parallel.Each(ctx, len(spellings), func(worker, start, end int) {
		for value := uint32(start); value < uint32(end); value++ {
			rankers[worker].SetMember(value)
			for _, other := range rankers[worker].Rank() {
				if score := doubted(value, other); other.Value != value && float64(score) >= floor {
					found[worker] = append(found[worker], cluster.Edge{A: min(value, other.Value), B: max(value, other.Value), Score: score})
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	score := func(a, b uint32) float32 {
		rankers[0].SetMember(a)
		return doubted(a, rankers[0].Compare(b))
	}
	// Two slips of one value are twice as far from each other as from it.
	leaders := cluster.Linker{Score: score, Least: float32(floor) - 0.1}.Link(len(spellings), slices.Concat(found...))
	members := make([]Member, len(spellings))
	for i, leader := range leaders {
		if members[i].Leader = int(leader); members[i].Leader != i {
			members[i].Score = min(float64(score(uint32(i), leader)), bestScore)
		}
	}
	return members, nil
}

// byFrequency doubts two spellings that are both in common use, as Iceland and Ireland are.
func byFrequency(a, b Spelling) (doubt float32) {
	rarer, commoner := min(a.Count, b.Count), max(a.Count, b.Count)
	if rarer >= 3 && 5*rarer >= commoner {
		return 2
	}
	return 1
}
