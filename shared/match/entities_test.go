package match_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/entities"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

func emptyStore(t *testing.T) *catalog.Catalog {
	c, err := catalog.Open(t.Context(), testkit.SQLite(t), catalog.Options{Create: true})
	must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// feed adds the rows at those positions to a set, with their positions as keys, and returns their ids.
func (l labelled) feed(t *testing.T, c *catalog.Catalog, positions []int) []string {
	t.Helper()
	var rows [][]string
	for _, at := range positions {
		rows = append(rows, append([]string{strconv.Itoa(at)}, l.files[0][at]...))
	}
	request := on(l.header...)
	request.Entities = &match.Entities{Name: "S", Key: "row"}
	found := find(t, c, request, asCSV(append([]string{"row"}, l.header...), rows))
	return strings.Fields(written(t, found.WriteRows, "EntityId"))
}

func (l labelled) inOrder() []int {
	positions := make([]int, len(l.truth))
	for i := range positions {
		positions[i] = i
	}
	return positions
}

func (l labelled) f1(clusters []string) float64 {
	found, wanted, right := l.pairs(clusters)
	return 2 * right / (found + wanted)
}

func TestAccuracyOfASetThatIsFedInTenBatches(t *testing.T) {
	for name, firstBatches := range map[string][]int{"chicago": {0}, "febrl3": {0}, "historical_50k": {0, 20}} {
		t.Run(name, func(t *testing.T) {
			set := publicSet(t, name)
			atOnce := set.f1(clustersOf(t, set.match(t, match.Request{})))
			for _, first := range firstBatches {
				// Shuffled, since in the files' own order a thing's rows would mostly be in one batch.
				c, waiting := emptyStore(t), rand.New(rand.NewPCG(24, 1)).Perm(len(set.truth))
				for batch := range 10 {
					size := len(waiting) / (10 - batch)
					if batch == 0 && first > 0 {
						size = first
					}
					set.feed(t, c, waiting[:size])
					waiting = waiting[size:]
				}
				inBatches := set.f1(set.feed(t, c, set.inOrder()))
				if t.Logf("first batch %d: F1 %.3f in batches, %.3f at once", first, inBatches, atOnce); inBatches < atOnce-0.03 {
					t.Fail()
				}
			}
		})
	}
}

func TestASetsFirstRunGivesTheClustersOfAPlainOne(t *testing.T) {
	set := publicSet(t, "chicago")
	set.truth = clustersOf(t, set.match(t, match.Request{}))
	if f1 := set.f1(set.feed(t, emptyStore(t), set.inOrder())); f1 != 1 {
		t.Error(f1)
	}
}

func TestFindSaysWhereARunWouldPutARecord(t *testing.T) {
	for _, name := range []string{"febrl3", "chicago"} {
		set, c := publicSet(t, name), emptyStore(t)
		shuffled := rand.New(rand.NewPCG(24, 2)).Perm(len(set.truth))
		later, stored := shuffled[:300], shuffled[300:]
		old, finder := set.feed(t, c, stored), entities.Named(c, "K", "S")
		var foretold []string
		for _, at := range later {
			fields := map[string]string{}
			for i, column := range set.header {
				fields[column] = set.files[0][at][i]
			}
			matches, err := finder.Find(t.Context(), fields, 1)
			must(t, err)
			foretold = append(foretold, strconv.FormatInt(append(matches, entities.Match{})[0].EntityID, 10))
		}
		agreeing := 0
		for i, id := range set.feed(t, c, later) {
			if id == foretold[i] || foretold[i] == "0" && !slices.Contains(old, id) {
				agreeing++
			}
		}
		if t.Logf("%s: find and the run agree on %d of %d records", name, agreeing, len(later)); agreeing < len(later)*95/100 {
			t.Fail()
		}
	}
}
