package plan

import (
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// This file settles what a cell means where only the stored values can tell.

// untrimmed is a name that was written with an invisible end.
type untrimmed struct {
	at               int // in names
	trimmed, written text.ID
}

// noteDoubts is for the row whose names begin at first.
func (p *Plan) noteDoubts(first int, r Row) {
	for i, written := range r.Untrimmed {
		p.untrimmed = append(p.untrimmed, untrimmed{
			at: first + i, trimmed: p.names[first+i], written: p.values.Add(written),
		})
	}
	if !r.Doubted {
		return
	}
	if p.doubted == nil {
		p.doubted = map[text.ID]bool{}
	}
	p.doubted[p.values.Value(p.names[first])] = true
}

// preferUntrimmed lets a name mean the value with the invisible end, if that is stored.
func (p *Plan) preferUntrimmed() {
	for _, name := range p.untrimmed {
		p.names[name.at] = name.trimmed
		if p.storedAs(p.values.Value(name.written)).exists() {
			p.names[name.at] = name.written
		}
	}
}

func (p *Plan) rejectUnfounded() {
	if len(p.doubted) == 0 {
		return
	}
	leaderOf := func(i int) text.ID { return p.values.Value(p.namesOf(i)[0]) }
	stated := map[text.ID]bool{}
	for i, r := range p.rows {
		statesLeader := r.verdict != unreadable && !r.doubted && r.kind == kb.Correct && p.mode != kb.Remove
		if statesLeader && p.doubted[leaderOf(i)] {
			stated[leaderOf(i)] = true
		}
	}
	for i, r := range p.rows {
		if r.doubted && !stated[leaderOf(i)] && !p.storedAs(leaderOf(i)).correct() {
			p.rows[i].verdict = unfounded
		}
	}
}
