package similar

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/cleansing/difference"
	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/parallel"
)

// Spelling is one spelling in a column, and the number of cells that have it.
type Spelling struct {
	Text  string
	Count int
}

// Member says which group a spelling is in.
type Member struct {
	Leader int     // the group's first spelling
	Score  float64 // against that
}

// column is the spellings that are to be grouped, the most frequent first.
type column struct {
	spellings []Spelling
	list      *List
	floor     float64
}

func newColumn(spellings []Spelling, floor float64) column {
	list := NewList()
	for i, s := range spellings {
		list.Add(s.Text, uint32(i))
	}
	list.Seal(commonCount)
	return column{spellings, list, floor}
}

// edges calls a link function on each spelling and each of its nearest spellings, and returns the resulting edges.
// newLink is called once for each goroutine.
func (c column) edges(
	ctx context.Context, newLink func() func(value uint32, other Ranked) (cluster.Edge, bool),
) ([]cluster.Edge, error) {
	type worker struct {
		ranker *Ranker
		link   func(uint32, Ranked) (cluster.Edge, bool)
		found  []cluster.Edge
	}
	workers := make([]worker, parallel.Workers())
	for i := range workers {
		workers[i] = worker{ranker: c.list.NewRanker(), link: newLink()}
	}
	err := parallel.Each(ctx, len(c.spellings), func(number, start, end int) {
		w := &workers[number]
		for value := uint32(start); value < uint32(end); value++ {
			w.ranker.SetMember(value)
			for _, other := range w.ranker.Rank() {
				if other.Value == value {
					continue
				}
				if edge, isLinked := w.link(value, other); isLinked {
					w.found = append(w.found, edge)
				}
			}
		}
	})
	var all []cluster.Edge
	for _, w := range workers {
		all = append(all, w.found...)
	}
	return all, err
}

// areBothCommon reports whether two spellings are both in use, as Iceland and Ireland are.
func (c column) areBothCommon(a, b uint32) bool {
	rarer, commoner := c.spellings[max(a, b)].Count, c.spellings[min(a, b)].Count
	return rarer >= commonCount && dominance*rarer >= commoner
}

// GroupBySpelling puts each spelling with a more frequent one from which only its spelling differs.
// Every member is compared with the leader itself, so no chain of small steps joins two things.
func GroupBySpelling(ctx context.Context, spellings []Spelling, floor float64) ([]Member, error) {
	c := newColumn(spellings, floor)
	edges, err := c.edges(ctx, c.newSpellingLink)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(edges, func(a, b cluster.Edge) int {
		return cmp.Or(cmp.Compare(a.B, b.B), cmp.Compare(b.Score, a.Score), cmp.Compare(a.A, b.A))
	})
	members := make([]Member, len(spellings))
	for i := range members {
		members[i].Leader = i
	}
	leads := func(value uint32) bool { return members[value].Leader == int(value) }
	for _, edge := range edges {
		if leads(edge.A) && leads(edge.B) {
			members[edge.B] = Member{Leader: int(edge.A), Score: min(float64(edge.Score), bestScore)}
		}
	}
	return members, nil
}

func (c column) newSpellingLink() func(uint32, Ranked) (cluster.Edge, bool) {
	var commoner, rarer difference.Text
	return func(value uint32, other Ranked) (cluster.Edge, bool) {
		edge := cluster.Edge{A: min(value, other.Value), B: max(value, other.Value), Score: other.Score}
		if !other.Whole || float64(other.Score) < c.floor {
			return edge, false
		}
		leader, member := c.spellings[edge.A], c.spellings[edge.B]
		isWord := func(word string) bool { return c.list.uses(word) >= commonCount }
		d := difference.Between(rarer.Set(member.Text), commoner.Set(leader.Text), isWord)
		if d.Kind != difference.Typo {
			return edge, d.Kind.IsSpelling()
		}
		isVouchedFor := leader.Count >= dominance*member.Count || !d.IsOneWord && leader.Count > member.Count
		return edge, !c.areBothCommon(edge.A, edge.B) && (isVouchedFor || d.Typo.Letters >= unvouchedWordLetters)
	}
}

// GroupLoosely also groups the spellings that only resemble each other, by average linkage.
func GroupLoosely(ctx context.Context, spellings []Spelling, floor float64) ([]Member, error) {
	c := newColumn(spellings, floor)
	link := func(value uint32, other Ranked) (cluster.Edge, bool) {
		score := c.doubted(value, other)
		edge := cluster.Edge{A: min(value, other.Value), B: max(value, other.Value), Score: score}
		return edge, float64(score) >= floor
	}
	edges, err := c.edges(ctx, func() func(uint32, Ranked) (cluster.Edge, bool) { return link })
	if err != nil {
		return nil, err
	}
	ranker := c.list.NewRanker()
	score := func(a, b uint32) float32 {
		ranker.SetMember(a)
		return c.doubted(a, ranker.Compare(b))
	}
	leaders := cluster.Linker{Score: score, Least: float32(floor) - linkageSlack}.Link(len(spellings), edges)
	members := make([]Member, len(spellings))
	for i, leader := range leaders {
		if members[i].Leader = int(leader); members[i].Leader != i {
			members[i].Score = min(float64(score(uint32(i), leader)), bestScore)
		}
	}
	return members, nil
}

// doubted returns the Ranker's score for a pair, lowered for each reason to doubt that the two are the same value.
func (c column) doubted(value uint32, other Ranked) float32 {
	doubt := float32(1)
	if c.areBothCommon(value, other.Value) {
		doubt *= strongDoubt
	}
	if len(c.list.words.at(value)) == 1 && len(c.list.words.at(other.Value)) == 1 {
		doubt *= loneWordDoubt
	}
	if other.Adds {
		doubt *= strongDoubt
	}
	return max(1-doubt*(1-other.Score), 0)
}
