package text

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// BenchmarkSort shows whether the radix sort earns its keep.
func BenchmarkSort(b *testing.B) {
	set, random := NewSet(), rand.New(rand.NewPCG(1, 2))
	var ids []ID
	for range 1_000_000 {
		ids = append(ids, set.Add(fmt.Sprintf("Name %x", random.Uint64()>>24)))
	}
	b.Run("radix", func(b *testing.B) {
		for b.Loop() {
			set.Sort(slices.Clone(ids))
		}
	})
	b.Run("SortFunc", func(b *testing.B) {
		type keyed struct {
			key string
			id  ID
		}
		for b.Loop() {
			items := make([]keyed, len(ids))
			for i, id := range ids {
				items[i] = keyed{Key(set.Text(id)), id}
			}
			slices.SortFunc(items, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
		}
	})
}
