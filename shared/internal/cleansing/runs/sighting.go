package runs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
)

// The limits of a queue.
const (
	MostQueued = 10_000              // values of one domain
	Lifetime   = 90 * 24 * time.Hour // of a value that no run sees
)

// sighting is what one run has seen of a domain. This file has the rules of a queue, and does no I/O.
type sighting struct {
	run      string // its name's key
	at       time.Time
	values   tally.Values
	suggests bool

	// These describe the knowledge that the run has used.
	judge   *judge.Judge
	version int
	isDraft bool

	recounted map[recount]recount // most values share their few small counts
}

// candidate is a value that may stay in the queue.
type candidate struct {
	store.Queued
	key       string
	isSettled bool
}

// isSettled reports whether a run would no longer ask about the value in this form.
func isSettled(j *judge.Judge, q store.Queued) bool {
	return !strings.EqualFold(j.StillUnknown(q.Value, q.Original), q.Value)
}

func (c candidate) weight() int {
	if c.isSettled {
		return 0
	}
	return c.Cells
}

// update returns the queue after the run.
func (s sighting) update(before []store.Queued, most int) ([]store.Queued, error) {
	s.recounted = map[recount]recount{}
	all, isQueued := make([]candidate, 0, len(before)+most), make(map[string]bool, len(before))
	for _, q := range before {
		c := candidate{Queued: q, key: text.Key(q.Value)}
		isQueued[c.key] = true
		if seen := s.values.Find(q.Value); seen.Open() > 0 {
			if err := s.add(&c.Queued, seen); err != nil {
				return nil, err
			}
		} else {
			c.isSettled = isSettled(s.judge, q)
		}
		// Only a later version settles a value for good. A draft may be discarded.
		if !c.isSettled || s.isDraft || s.version <= q.Version {
			all = append(all, c)
		}
	}
	for _, seen := range s.values.MostOpen(most) {
		if c := (candidate{key: text.Key(seen.Text)}); !isQueued[c.key] && utf8.ValidString(seen.Text+seen.Original) {
			if err := s.add(&c.Queued, seen); err != nil {
				return nil, err
			}
			all = append(all, c)
		}
	}
	return keep(all, most), nil
}

// add replaces what earlier runs of the same name have counted, so that a nightly table is counted once.
func (s sighting) add(q *store.Queued, seen tally.Counted) error {
	change := recount{q.ByRun, seen.Open()}
	after, isKnown := s.recounted[change]
	if !isKnown {
		var err error
		if after, err = change.apply(s.run); err != nil {
			return fmt.Errorf("a queued value's counts are damaged: %w", err)
		}
		s.recounted[change] = after
	}
	q.Value, q.Original, q.SeenAt, q.Version = seen.Text, seen.Original, s.at, max(q.Version, s.version)
	if q.ByRun, q.Cells = after.byRun, after.cells; s.suggests {
		q.Suggestion, q.Confidence = seen.Suggestion, seen.Confidence
	}
	return nil
}

// recount is a value's counts by run name, as JSON, and a number of cells.
type recount struct {
	byRun string
	cells int
}

// apply sets a run's count to r.cells, and returns the new counts with their sum.
func (r recount) apply(run string) (after recount, err error) {
	byRun := map[string]int{}
	if err := json.Unmarshal([]byte(cmp.Or(r.byRun, "{}")), &byRun); err != nil {
		return after, err
	}
	byRun[run] = r.cells
	for _, cells := range byRun {
		after.cells += cells
	}
	encoded, err := json.Marshal(byRun)
	after.byRun = string(encoded)
	return after, err
}

// keep prefers open values to settled ones, then the frequent, and then the recent.
func keep(all []candidate, most int) []store.Queued {
	if len(all) > most {
		slices.SortFunc(all, func(a, b candidate) int {
			return cmp.Or(b.weight()-a.weight(), b.SeenAt.Compare(a.SeenAt), strings.Compare(a.key, b.key))
		})
		all = all[:most]
	}
	// A database takes rows fastest in the order of their keys.
	slices.SortFunc(all, func(a, b candidate) int { return strings.Compare(a.key, b.key) })
	kept := make([]store.Queued, len(all))
	for i, c := range all {
		kept[i] = c.Queued
	}
	return kept
}
