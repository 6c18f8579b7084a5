package contract

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"dqs/shared/entities"
)

// entityAuditor checks the promises of an entity set. It knows what was asked for and what the views show,
// and nothing of how records are matched.
type entityAuditor struct {
	ids        map[string]int64
	successors map[int64]int64
	born       map[string]int // the higher, the later a record came
	highest    int64          // of all ids so far
}

// step is what was done to the set.
type step struct {
	fresh     []string // keys that were added or changed
	removed   []string
	decided   []string // keys of decisions that were made or withdrawn, and all that were the same as those
	isRematch bool
}

func (a *entityAuditor) audit(s step, ids map[string]int64, successors map[int64]int64, log []entities.Change) error {
	for _, key := range s.fresh {
		if a.ids[key] == 0 {
			a.born[key] = slices.Max(append(slices.Collect(maps.Values(a.born)), 0)) + 1
		}
	}
	err := cmp.Or(a.onlyTouchedEntitiesMove(s, ids), a.idsAreInherited(ids, successors), a.logExplains(ids, log))
	a.ids, a.successors = ids, successors
	a.highest = slices.Max(append(slices.Collect(maps.Values(ids)), a.highest))
	return err
}

// onlyTouchedEntitiesMove is promises 1 and 2.
func (a *entityAuditor) onlyTouchedEntitiesMove(s step, ids map[string]int64) error {
	wasTouched, isTouched := map[int64]bool{}, map[int64]bool{}
	for _, key := range slices.Concat(s.fresh, s.removed, s.decided) {
		wasTouched[a.ids[key]], isTouched[ids[key]] = true, true
	}
	for id, keys := range byEntity(a.ids) {
		if wasTouched[id] || s.isRematch {
			continue
		}
		for _, key := range keys {
			if ids[key] != ids[keys[0]] {
				return fmt.Errorf("%d was split, and nothing of it has changed", id)
			}
			if ids[key] != id && !isTouched[ids[key]] {
				return fmt.Errorf("%s went from %d to %d, and nothing has touched either", key, id, ids[key])
			}
		}
	}
	return nil
}

// idsAreInherited is promise 3.
func (a *entityAuditor) idsAreInherited(ids map[string]int64, successors map[int64]int64) error {
	want, inherited := maps.Clone(a.successors), map[int64][]int64{}
	for id, keys := range byEntity(a.ids) {
		keys = slices.DeleteFunc(keys, func(key string) bool { return ids[key] == 0 })
		size := func(key string) int {
			return len(slices.DeleteFunc(slices.Clone(keys), func(other string) bool { return ids[other] != ids[key] }))
		}
		if len(keys) > 0 {
			heir := slices.MaxFunc(keys, func(x, y string) int { return cmp.Or(size(x)-size(y), a.born[y]-a.born[x]) })
			inherited[ids[heir]] = append(inherited[ids[heir]], id)
		}
	}
	for id := range byEntity(ids) {
		switch olds := inherited[id]; {
		case len(olds) == 0 && id <= a.highest:
			return fmt.Errorf("the id %d is used for another entity", id)
		case len(olds) > 0 && id != slices.Min(olds):
			return fmt.Errorf("the entity that inherits %v has the id %d", olds, id)
		}
		for _, old := range slices.DeleteFunc(inherited[id], func(old int64) bool { return old == id }) {
			want[old] = id
		}
	}
	for old, next := range want {
		want[old] = cmp.Or(want[next], next)
	}
	if !maps.Equal(want, successors) {
		return fmt.Errorf("the merged ids lead to %v, want %v", successors, want)
	}
	return nil
}

func (a *entityAuditor) logExplains(ids map[string]int64, log []entities.Change) error {
	moved, logged := map[[2]int64]int{}, map[[2]int64]int{}
	for key, old := range a.ids {
		if ids[key] != 0 && ids[key] != old {
			moved[[2]int64{old, ids[key]}]++
		}
	}
	for _, c := range log {
		if logged[[2]int64{c.OldID, c.EntityID}] += c.Records; c.Cause == "" || c.By == "" {
			return fmt.Errorf("a change has no cause, or nobody made it: %+v", c)
		}
	}
	if !maps.Equal(moved, logged) {
		return fmt.Errorf("records moved as %v, and the log says %v", moved, logged)
	}
	return nil
}

// verdicts has for each pair of keys whether they are the same.
type verdicts map[[2]string]bool

// circle returns the key, and all that the verdicts make the same as it.
func (v verdicts) circle(key string) []string {
	keys := []string{key}
	for i := 0; i < len(keys); i++ {
		for pair, same := range v {
			if at := slices.Index(pair[:], keys[i]); same && at >= 0 && !slices.Contains(keys, pair[1-at]) {
				keys = append(keys, pair[1-at])
			}
		}
	}
	return keys
}

func (v verdicts) contradict() bool {
	for pair, same := range v {
		if !same && slices.Contains(v.circle(pair[0]), pair[1]) {
			return true
		}
	}
	return false
}

// hold is promise 4.
func (v verdicts) hold(ids map[string]int64) error {
	for pair, same := range v {
		for _, a := range v.circle(pair[0]) {
			for _, b := range v.circle(pair[1]) {
				if ids[a] != 0 && ids[b] != 0 && (ids[a] == ids[b]) != same {
					return fmt.Errorf("%s is in %d and %s in %d, against the decision %v: %v", a, ids[a], b, ids[b], pair, same)
				}
			}
		}
	}
	return nil
}
