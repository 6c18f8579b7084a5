package contract

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

func TestPagesOfChangesAddUpToTheDiff(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		random := rand.New(rand.NewPCG(1, 2))
		for version, rows := range []int{4500, 3, 2500, 40, 4400} {
			content := "Value,Type\n"
			for _, n := range random.Perm(5000)[:rows] {
				content += fmt.Sprintf("%c%d,%d\n", []rune("aZé😀\uff21")[n%5], n, random.IntN(10)/9)
			}
			w.domain = []string{"City", "City", "Country", "City", "City"}[version]
			w.load(content, map[bool]string{true: "mode: replace; publish: never", false: "mode: update"}[version == 4])
		}
		for _, pair := range [][2]catalog.Revision{{catalog.Empty, 4}, {1, catalog.Draft}, {4, 1}, {1, 2}, {3, 3}} {
			diff, err := w.Diff(w.ctx, w.kb, pair[0], pair[1])
			w.check(err)
			var paged []kb.Change
			for filter, more := (catalog.ChangeFilter{KnowledgeBase: w.kb, From: pair[0], To: pair[1], Limit: 500}), true; more; more = filter.After != "" {
				page, err := w.FindChanges(w.ctx, filter)
				if w.check(err); len(page.Changes) > filter.Limit {
					t.Fatalf("a page has %d changes", len(page.Changes))
				}
				paged, filter.After = append(paged, page.Changes...), page.Next
			}
			if whole := slices.Collect(diff.Changes); !reflect.DeepEqual(paged, whole) {
				t.Errorf("from %d to %d the pages have %d changes, and the diff %d", pair[0], pair[1], len(paged), len(whole))
			}
		}
	})
}
