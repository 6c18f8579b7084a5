package contract

import (
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/internal/store"
)

// Each import adds two values, so a reader that mixes two states counts wrongly.
func TestConcurrentReadersSeeOneStateOfTheDraft(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(h+"first,0,\n", "")
		var work errgroup.Group
		for writer := range 3 {
			work.Go(func() error {
				for i := range 8 {
					request := w.request("a.csv", fmt.Sprintf("%sv%d-%d,0,s%[2]d-%[3]d\n", h, writer, i), "publish: never")
					request.Domain = fmt.Sprint("D", writer)
					if _, _, err := importer.Run(w.ctx, w.Catalog, request); err != nil {
						return err
					}
				}
				return nil
			})
			work.Go(func() error {
				for range 10 {
					if err := checkOneState(w); err != nil {
						return err
					}
				}
				return nil
			})
		}
		w.check(work.Wait())
		if waiting := len(w.status().Draft); waiting != 24 {
			t.Errorf("%d imports wait", waiting)
		}
	})
}

func checkOneState(w *world) error {
	all, err := w.Status(w.ctx, w.kb)
	if err != nil {
		return err
	}
	added := 0
	for _, d := range all[0].Domains {
		added += d.DraftValues - d.PublishedValues
	}
	if added != 2*len(all[0].Draft) {
		return fmt.Errorf("%d imports have added %d values", len(all[0].Draft), added)
	}
	diff, err := w.Diff(w.ctx, w.kb, catalog.Published, catalog.Draft)
	if err == nil && diff.DraftID == all[0].DraftID && diff.Values.Added != added {
		return fmt.Errorf("one draft has added %d values, and %d", added, diff.Values.Added)
	}
	return err
}

func TestAReaderOfTheDraftDoesNotWaitForTheLock(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load(h+"a,0,\n", "publish: never")
		w.check(store.Behind(w.Catalog).Write(w.ctx, w.kb, func(*store.Tx) error {
			w.holds(catalog.Draft, "a")
			return nil
		}))
	})
}
