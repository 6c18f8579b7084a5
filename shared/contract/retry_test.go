package contract

import (
	"database/sql"
	"database/sql/driver"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/internal/store"
)

// breakNextCommit makes w's next commit report a lost connection, after it has
// landed or not. Before the retry, another writer does meanwhile.
func (w *world) breakNextCommit(lands bool, meanwhile func()) {
	s := store.Behind(w.Catalog)
	s.InterceptCommits(func(tx *sql.Tx) error {
		s.InterceptCommits((*sql.Tx).Commit)
		if lands {
			w.check(tx.Commit())
		} else {
			w.check(tx.Rollback())
		}
		meanwhile()
		return driver.ErrBadConn
	})
}

func (w *world) publish() {
	w.t.Helper()
	_, err := w.Publish(w.ctx, w.kb, "tester", true)
	w.check(err)
}

func TestARetriedRollbackAnswersWhatHappened(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		for name, c := range map[string]struct {
			lands     bool
			version   int
			published string
		}{"lost": {false, 4, "a"}, "landed": {true, 3, "a later"}} {
			w := store.in(t, name)
			w.load(h+"a,0,\n", "")
			w.load(h+"bad,0,\n", "")
			w.breakNextCommit(c.lands, func() { w.load(h+"later,0,\n", "") })
			release, err := w.Rollback(w.ctx, w.kb, 1, "tester")
			if w.check(err); release.Publication.Version != c.version || w.status().Version != 4 {
				t.Errorf("%s: %+v", name, release)
			}
			w.holds(catalog.Revision(c.version), "a")
			w.holds(catalog.Published, c.published)
		}
	})
}

func TestARetriedDiscardAnswersWhatHappened(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		w := store.in(t, "one, lost")
		held := w.load(h+"bad,0,\n", "publish: never")
		w.breakNextCommit(false, func() { w.publish() })
		_, err := w.Discard(w.ctx, w.kb, held.ImportID, "tester")
		w.refuses(err, "is published in version 1")

		w = store.in(t, "all, lost")
		w.load(h+"bad,0,\n", "publish: never")
		w.breakNextCommit(false, func() { w.publish() })
		if dropped := w.discard(""); len(dropped) != 0 {
			t.Errorf("what is published was called discarded: %+v", dropped)
		}

		w = store.in(t, "all, landed")
		held = w.load(h+"bad,0,\n", "publish: never")
		w.breakNextCommit(true, func() { w.load(h+"later,0,\n", "publish: never") })
		if dropped := w.discard(""); len(dropped) != 1 || dropped[0].ImportID != held.ImportID {
			t.Errorf("%+v", dropped)
		}
		w.holds(catalog.Draft, "later")
	})
}

func TestARetriedPublicationAnswersWhatHappened(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		w := store.in(t, "landed")
		w.load(h+"a,0,\n", "publish: never")
		w.breakNextCommit(true, func() { w.load(h+"unreviewed,0,\n", "publish: never") })
		receipt, err := w.PublishDraft(w.ctx, catalog.PublishRequest{KnowledgeBase: w.kb, IfDraft: w.status().DraftID})
		if w.check(err); receipt.Publication.Version != 1 || len(receipt.Released) != 1 {
			t.Errorf("%+v", receipt)
		}
		w.holds(catalog.Published, "a")

		w = store.in(t, "lost")
		w.load(h+"a,0,\n", "publish: never")
		w.breakNextCommit(false, func() {
			w.discard("")
			w.load(h+"other,0,\n", "")
		})
		_, err = w.Publish(w.ctx, w.kb, "tester", true)
		w.refuses(err, "nothing to publish")
	})
}

func TestARetriedImportRunsOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		w := store.in(t, "landed, and discarded at once")
		request := w.request("a.csv", h+"a,0,\n", "publish: never")
		request.Rerun = true
		w.breakNextCommit(true, func() { w.discard("") })
		if _, repeat, err := importer.Run(w.ctx, w.Catalog, request); err != nil || repeat {
			t.Errorf("repeat is %v: %v", repeat, err)
		}
		w.holds(catalog.Draft, "")

		w = store.in(t, "lost")
		w.breakNextCommit(false, func() { w.load(h+"a,1,\n", "") })
		if result := w.load(h+"a,0,\nb,0,\n", "on_error: ignore"); result.Rows.Rejected != 1 {
			t.Errorf("%+v", result)
		}
		w.holds(catalog.Draft, "a! b")
	})
}
