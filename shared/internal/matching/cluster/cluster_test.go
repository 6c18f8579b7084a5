package cluster

import (
	"math/rand/v2"
	"slices"
	"testing"
)

const least = 0.5

func eachSeed(t *testing.T, test func(random *rand.Rand) (failure string)) {
	t.Helper()
	for seed := range uint64(200) {
		if failure := test(rand.New(rand.NewPCG(seed, 1))); failure != "" {
			t.Fatalf("seed %d: %s", seed, failure)
		}
	}
}

// link offers every pair that scores enough as an edge, in a random order.
func link(random *rand.Rand, n int, score func(a, b uint32) float32) []uint32 {
	var edges []Edge
	for b := range uint32(n) {
		for a := range b {
			if score(a, b) >= least {
				edges = append(edges, Edge{a, b, score(a, b)})
			}
		}
	}
	random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	return Linker{Score: score, Least: least}.Link(n, edges)
}

// firsts returns, for each thing, the first that has its label.
func firsts(labels []int) (roots []uint32) {
	for _, label := range labels {
		roots = append(roots, uint32(slices.Index(labels, label)))
	}
	return roots
}

// randomScores gives each pair a score that stays the same in either order.
func randomScores(draw func(a, b uint32) float32) func(a, b uint32) float32 {
	scores := map[[2]uint32]float32{}
	return func(a, b uint32) float32 {
		pair := [2]uint32{min(a, b), max(a, b)}
		if _, isDrawn := scores[pair]; !isDrawn {
			scores[pair] = draw(pair[0], pair[1])
		}
		return scores[pair]
	}
}

func TestClearGroupsOfAnySizeAreFoundDespiteOneLinkBetweenThem(t *testing.T) {
	eachSeed(t, func(random *rand.Rand) string {
		var labels []int
		for group := range 2 + random.IntN(3) {
			labels = append(labels, slices.Repeat([]int{group}, 2+random.IntN(3*defaultWitnesses))...)
		}
		random.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		one, other := uint32(slices.Index(labels, 0)), uint32(slices.Index(labels, 1))
		score := randomScores(func(a, b uint32) float32 {
			switch {
			case labels[a] == labels[b]:
				return 0.8 + 0.2*random.Float32()
			case a == min(one, other) && b == max(one, other):
				return 0.7
			}
			return 0.3 * random.Float32()
		})
		if !slices.Equal(link(random, len(labels), score), firsts(labels)) {
			return "the groups are not those that were planted"
		}
		return ""
	})
}

func TestTheOrderOfTheEdgesDoesNotCount(t *testing.T) {
	eachSeed(t, func(random *rand.Rand) string {
		n := random.IntN(30)
		score := randomScores(func(_, _ uint32) float32 { return float32(random.IntN(5)) / 4 }) // with many ties
		roots := link(random, n, score)
		for thing, root := range roots {
			if int(root) > thing || roots[root] != root {
				return "a group does not go by its first member"
			}
		}
		if len(roots) != n || !slices.Equal(roots, link(random, n, score)) {
			return "another order gave other groups"
		}
		return ""
	})
}

func TestThingsJoinOnlyThroughEdges(t *testing.T) {
	alike := Linker{Score: func(_, _ uint32) float32 { return 1 }, Least: least}
	got := alike.Link(6, []Edge{{4, 1, 1}, {3, 4, 1}, {2, 5, 1}})
	if want := []uint32{0, 1, 2, 1, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAThingJoinsAGroupByItsAverageScore(t *testing.T) {
	for withFirst, want := range map[float32][]uint32{0.25: {0, 0, 0}, 0.24: {0, 0, 2}} {
		scores := [3][3]float32{{1, 1, withFirst}, {1, 1, 0.75}, {withFirst, 0.75, 1}}
		got := link(rand.New(rand.NewPCG(1, 2)), 3, func(a, b uint32) float32 { return scores[a][b] })
		if !slices.Equal(got, want) {
			t.Errorf("with scores of 0.75 and %v: got %v, want %v", withFirst, got, want)
		}
	}
}

func TestJoiningAGroupCostsTheSameHoweverLargeItIs(t *testing.T) {
	const n = 2000
	var edges []Edge
	for thing := range uint32(n - 1) {
		edges = append(edges, Edge{thing, thing + 1, 1})
	}
	compared := 0
	roots := Linker{Score: func(_, _ uint32) float32 { compared++; return 1 }, Least: least}.Link(n, edges)
	if slices.Max(roots) != 0 || compared > n*defaultWitnesses {
		t.Errorf("the last group begins at %d, after %d comparisons", slices.Max(roots), compared)
	}
}

func TestSetsGoByTheirFirstMembers(t *testing.T) {
	eachSeed(t, func(random *rand.Rand) string {
		const n = 20
		sets, labels := NewSets(n), random.Perm(n)
		for range random.IntN(2 * n) {
			a, b := random.Uint32N(n), random.Uint32N(n)
			sets.Join(sets.Find(a), sets.Find(b))
			kept, gone := labels[a], labels[b]
			for thing, label := range labels {
				if label == gone {
					labels[thing] = kept
				}
			}
		}
		if !slices.Equal(sets.Roots(), firsts(labels)) {
			return "the sets are not those that were joined"
		}
		return ""
	})
}
