package rules

import (
	"dqs/shared/internal/matching/entity"
	"slices"
)

// Decisions holds the decisions of a set, which never contradict each other. "Same" decisions are transitive.
type Decisions struct {
	all     []entity.Decision
	byPair  map[entity.Pair]int
	sameAs  map[string][]int // by key
	circles map[string]*circle
}

// circle is some keys that are all the same by decision.
type circle struct {
	keys  []string
	apart []int // the decisions that keep another key out of it
}

// NewDecisions loads stored decisions, which Add must have accepted before.
func NewDecisions(stored []entity.Decision) *Decisions {
	d := &Decisions{byPair: map[entity.Pair]int{}, sameAs: map[string][]int{}, circles: map[string]*circle{}}
	for _, decision := range stored {
		d.record(decision)
	}
	return d
}

// Find returns the decision that was made about exactly that pair.
func (d *Decisions) Find(p entity.Pair) (decision entity.Decision, exists bool) {
	if at, exists := d.byPair[p]; exists {
		return d.all[at], true
	}
	return decision, false
}

// Without returns the decisions that stay, and those that go.
func (d *Decisions) Without(goes func(entity.Decision) bool) (rest *Decisions, gone []entity.Decision) {
	var staying []entity.Decision
	for _, decision := range d.all {
		if goes(decision) {
			gone = append(gone, decision)
		} else {
			staying = append(staying, decision)
		}
	}
	return NewDecisions(staying), gone
}

// Add records a decision unless it is already there. If the decision contradicts others, Add returns those instead.
func (d *Decisions) Add(decision entity.Decision) (isNew bool, contradicted []entity.Decision) {
	if earlier, exists := d.Find(decision.Pair); exists && earlier.Same == decision.Same {
		return false, nil
	}
	if contradicted = d.against(decision); contradicted != nil {
		return false, contradicted
	}
	d.record(decision)
	return true, nil
}

func (d *Decisions) against(decision entity.Decision) []entity.Decision {
	ours, theirs := d.circles[decision.A], d.circles[decision.B]
	switch {
	case ours == nil || theirs == nil:
		return nil
	case ours == theirs && !decision.Same:
		return d.path(decision.A, decision.B)
	case ours == theirs || !decision.Same:
		return nil
	}
	for _, at := range ours.apart {
		apart := d.all[at]
		for _, near := range []string{apart.A, apart.B} {
			if far := apart.Other(near); d.circles[far] == theirs {
				return slices.Concat(d.path(decision.A, near), []entity.Decision{apart}, d.path(far, decision.B))
			}
		}
	}
	return nil
}

// path returns the fewest decisions that make two keys of one circle the same.
func (d *Decisions) path(from, to string) (path []entity.Decision) {
	towards := map[string]int{to: -1}
	for waiting := []string{to}; len(waiting) > 0; waiting = waiting[1:] {
		for _, at := range d.sameAs[waiting[0]] {
			next := d.all[at].Other(waiting[0])
			if _, isSeen := towards[next]; !isSeen {
				towards[next], waiting = at, append(waiting, next)
			}
		}
	}
	for key := from; key != to; key = d.all[towards[key]].Other(key) {
		path = append(path, d.all[towards[key]])
	}
	return path
}

func (d *Decisions) record(decision entity.Decision) {
	at := len(d.all)
	d.all, d.byPair[decision.Pair] = append(d.all, decision), at
	larger, smaller := d.circleOf(decision.A), d.circleOf(decision.B)
	if !decision.Same {
		larger.apart, smaller.apart = append(larger.apart, at), append(smaller.apart, at)
		return
	}
	d.sameAs[decision.A], d.sameAs[decision.B] = append(d.sameAs[decision.A], at), append(d.sameAs[decision.B], at)
	if larger == smaller {
		return
	}
	if len(larger.keys) < len(smaller.keys) {
		larger, smaller = smaller, larger
	}
	larger.keys, larger.apart = append(larger.keys, smaller.keys...), append(larger.apart, smaller.apart...)
	for _, key := range smaller.keys {
		d.circles[key] = larger
	}
}

func (d *Decisions) circleOf(key string) *circle {
	if d.circles[key] == nil {
		d.circles[key] = &circle{keys: []string{key}}
	}
	return d.circles[key]
}

// SameAs returns the key, and all that are the same as it by decision.
func (d *Decisions) SameAs(key string) []string {
	if c := d.circles[key]; c != nil {
		return c.keys
	}
	return []string{key}
}

// among says what the decisions mean for some records, by their positions.
// A key that is none of them still passes on what was decided about it.
func (d *Decisions) among(records []entity.Record) (together [][]uint32, apart [][2]uint32) {
	present := map[*circle][]uint32{}
	var inOrder []*circle
	for at, r := range records {
		if c := d.circles[r.Key]; c != nil {
			if present[c] = append(present[c], uint32(at)); len(present[c]) == 1 {
				inOrder = append(inOrder, c)
			}
		}
	}
	for _, c := range inOrder {
		if len(present[c]) > 1 {
			together = append(together, present[c])
		}
		for _, at := range c.apart {
			if decision := d.all[at]; d.circles[decision.A] == c && present[d.circles[decision.B]] != nil {
				apart = append(apart, [2]uint32{present[c][0], present[d.circles[decision.B]][0]})
			}
		}
	}
	return together, apart
}
