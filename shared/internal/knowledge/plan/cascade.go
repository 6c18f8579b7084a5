package plan

import (
	"cmp"
	"container/heap"
	"context"
	"math"
	"slices"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// cascade rejects the rows that would strand synonyms, under Update and Remove.
//
// It works in rounds. When such a row is rejected, its values revert to what is stored, which can strand other
// synonyms, and rows that contradicted it are accepted. A file can need as many rounds as it has rows, so each round
// rejudges only the rows that the previous round may have affected.
type cascade struct {
	*Plan
	byRow   []use // by value, then row
	byClaim []use // by value, then claim, then row

	accepted []bool   // by row
	owner    []uint32 // by value: the first accepted row that names it
	synonyms []int32  // by value: how many point to it

	queue   rowQueue
	queued  []bool            // by row
	vacant  map[text.ID]claim // lost their owner in this round, which had claimed that
	suspect []text.ID         // may have become stranded in this round
}

const noRow = math.MaxUint32

// use is one row's mention of one value.
type use struct {
	claim claim
	value text.ID
	row   uint32
}

// claim is an entry without its spelling. Two entries agree if their claims are equal.
type claim uint64

func (p *Plan) claimOf(e entry) claim {
	if !e.exists() {
		return 0
	}
	return claim(p.values.Value(e.leader))<<8 | claim(e.kind+1)
}

func byValueAndRow(a, b use) int {
	return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.row, b.row))
}

func byValueAndClaim(a, b use) int {
	return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.claim, b.claim), cmp.Compare(a.row, b.row))
}

// newCascade starts from rows that have been judged once.
func newCascade(p *Plan) *cascade {
	c := &cascade{
		Plan:     p,
		byRow:    make([]use, 0, len(p.names)),
		accepted: make([]bool, len(p.rows)),
		owner:    slices.Repeat([]uint32{noRow}, len(p.after)),
		synonyms: make([]int32, len(p.after)),
		queued:   make([]bool, len(p.rows)),
		vacant:   map[text.ID]claim{},
	}
	for i, r := range p.rows {
		if r.verdict > Rejected {
			continue
		}
		c.accepted[i] = r.verdict < Rejected
		for value, wanted := range p.touched(i) {
			c.byRow = append(c.byRow, use{claim: p.claimOf(wanted), value: value, row: uint32(i)})
			if c.accepted[i] {
				c.owner[value] = min(c.owner[value], uint32(i))
			}
		}
	}
	slices.SortFunc(c.byRow, byValueAndRow)
	c.byClaim = slices.Clone(c.byRow)
	slices.SortFunc(c.byClaim, byValueAndClaim)
	for _, e := range p.after {
		c.pointTo(e.leader)
	}
	return c
}

// run marks the rows as dangling, and leaves the others to be judged once more.
func (c *cascade) run(ctx context.Context) error {
	for c.takeOutStranding(); len(c.queue) > 0; c.takeOutStranding() {
		if err := ctx.Err(); err != nil {
			return err
		}
		for len(c.queue) > 0 {
			row := heap.Pop(&c.queue).(uint32)
			c.queued[row] = false
			c.rejudge(row)
		}
		clear(c.vacant)
	}
	return nil
}

func (c *cascade) takeOutStranding() {
	slices.Sort(c.suspect)
	for _, value := range slices.Compact(c.suspect) {
		if c.synonyms[value] == 0 || c.owner[value] == noRow || c.after[value].correct() {
			continue
		}
		c.dependents[value] = dependents{count: int(c.synonyms[value])}
		for _, u := range c.claiming(value, c.claimOf(c.after[value]), 0) {
			if c.accepted[u.row] {
				c.rows[u.row].verdict = dangling
				c.enqueue(u.row)
			}
		}
	}
	c.suspect = c.suspect[:0]
}

// rejudge queues only later rows, so a round is one pass from the top.
func (c *cascade) rejudge(row uint32) {
	accepted := c.rows[row].verdict != dangling && c.fits(row)
	c.accepted[row] = accepted
	for value, wanted := range c.touched(int(row)) {
		if accepted && row < c.owner[value] {
			c.takeOver(value, row, wanted)
		}
		if !accepted && row == c.owner[value] {
			c.vacate(value)
		}
		if _, vacant := c.vacant[value]; vacant {
			c.offerToNext(value, row)
		}
	}
}

// fits reports whether the row agrees with the accepted rows above it.
func (c *cascade) fits(row uint32) bool {
	if c.mode == kb.Remove {
		for value, leader := range c.removals(int(row)) {
			if stillThere := c.owner[value] >= row; stillThere && c.isOtherwise(c.storedAs(value), leader) {
				return false
			}
		}
		return true
	}
	for value, wanted := range c.claims(int(row)) {
		if c.owner[value] < row && !c.agree(c.after[value], wanted) {
			return false
		}
	}
	return true
}

func (c *cascade) vacate(value text.ID) {
	c.vacant[value] = c.claimOf(c.after[value])
	c.owner[value] = noRow
	c.set(value, c.storedAs(value))
}

func (c *cascade) offerToNext(value text.ID, row uint32) {
	at, _ := slices.BinarySearchFunc(c.byRow, use{value: value, row: row + 1}, byValueAndRow)
	if at < len(c.byRow) && c.byRow[at].value == value {
		c.enqueue(c.byRow[at].row)
	}
}

// takeOver makes row the value's owner. A later row's verdict can change only if it agreed with the
// previous owner or agrees with the new one.
func (c *cascade) takeOver(value text.ID, row uint32, wanted entry) {
	now := c.claimOf(wanted)
	was, wasVacant := c.vacant[value]
	if !wasVacant {
		was = c.claimOf(c.after[value])
	}
	delete(c.vacant, value)
	c.owner[value] = row
	c.set(value, wanted)
	if wasVacant && was == now {
		return
	}
	for _, affected := range []claim{was, now} {
		for _, u := range c.claiming(value, affected, row+1) {
			c.enqueue(u.row)
		}
	}
}

// claiming returns the uses that make the given claim about a value, starting at row from.
func (c *cascade) claiming(value text.ID, what claim, from uint32) []use {
	first, _ := slices.BinarySearchFunc(c.byClaim, use{value: value, claim: what, row: from}, byValueAndClaim)
	end, _ := slices.BinarySearchFunc(c.byClaim, use{value: value, claim: what, row: noRow}, byValueAndClaim)
	return c.byClaim[first:end]
}

func (c *cascade) set(value text.ID, e entry) {
	if old := c.after[value].leader; old != 0 {
		c.synonyms[c.values.Value(old)]--
	}
	c.after[value] = e
	c.suspect = append(c.suspect, value)
	c.pointTo(e.leader)
}

func (c *cascade) pointTo(leader text.ID) {
	if leader != 0 {
		c.synonyms[c.values.Value(leader)]++
		c.suspect = append(c.suspect, c.values.Value(leader))
	}
}

func (c *cascade) enqueue(row uint32) {
	if !c.queued[row] {
		c.queued[row] = true
		heap.Push(&c.queue, row)
	}
}

// rowQueue is a heap that yields the topmost row first.
type rowQueue []uint32

func (q rowQueue) Len() int           { return len(q) }
func (q rowQueue) Less(i, j int) bool { return q[i] < q[j] }
func (q rowQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *rowQueue) Push(row any)      { *q = append(*q, row.(uint32)) }

func (q *rowQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
