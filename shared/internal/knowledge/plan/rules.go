package plan

import (
	"iter"
	"slices"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// conflict records why a row was rejected: it contradicts held.
type conflict struct {
	row  uint32
	held entry
}

// dependents are the synonyms that keep a value from being changed.
type dependents struct {
	example text.ID
	count   int
}

// claims yields what row i says of each of its values, the leading one first.
func (p *Plan) claims(i int) iter.Seq2[text.ID, entry] {
	return func(yield func(text.ID, entry) bool) {
		names := p.namesOf(i)
		leader := p.values.Value(names[0])
		if !yield(leader, entry{spelling: names[0], kind: p.rows[i].kind}) {
			return
		}
		for _, name := range names[1:] {
			value := p.values.Value(name)
			if value != leader && !yield(value, entry{spelling: name, kind: kb.Invalid, leader: leader}) {
				return
			}
		}
	}
}

func (p *Plan) judge(i int) Verdict {
	if p.mode == kb.Remove {
		return p.judgeRemoval(i)
	}
	// Checked first and written afterwards: a row is taken whole or not at all.
	for value, claim := range p.claims(i) {
		if held := p.after[value]; p.binding(held) && !p.agree(held, claim) {
			return p.reject(i, held)
		}
	}
	verdict := Unchanged
	for value, claim := range p.claims(i) {
		held := &p.after[value]
		if !p.binding(*held) {
			before := p.storedAs(value)
			if !p.agree(before, claim) || !p.sameText(before.spelling, claim.spelling) {
				verdict = Applied
			}
			*held = claim
		} else if !held.stated {
			held.overruled = !p.sameText(held.spelling, claim.spelling)
		}
		held.stated = true
	}
	return verdict
}

// binding reports whether a row has to agree with held. Under Add that is
// everything there is; otherwise only the file's own earlier rows.
func (p *Plan) binding(held entry) bool {
	return held.stated || p.mode == kb.Add && held.exists()
}

func (p *Plan) reject(i int, held entry) Verdict {
	p.conflicts = append(p.conflicts, conflict{uint32(i), held})
	return Rejected
}

// removals yields the values that row i deletes, and for a synonym the leading
// value that the row gives it.
func (p *Plan) removals(i int) iter.Seq2[text.ID, text.ID] {
	return func(yield func(value, leader text.ID) bool) {
		names := p.namesOf(i)
		first := p.values.Value(names[0])
		if p.rows[i].asWritten {
			if written := p.values.Value(names[1]); p.storedAs(written).exists() && !p.storedAs(written).correct() {
				first = written
			}
			names = names[:1]
		}
		if len(names) == 1 {
			yield(first, 0)
		}
		for _, name := range names[1:] {
			if value := p.values.Value(name); value != first && !yield(value, first) {
				return
			}
		}
	}
}

func (p *Plan) judgeRemoval(i int) Verdict {
	for value, leader := range p.removals(i) {
		if held := p.after[value]; p.isOtherwise(held, leader) {
			return p.reject(i, held)
		}
	}
	verdict := Unchanged
	for value := range p.removals(i) {
		if p.after[value].exists() {
			verdict = Applied
		}
		p.after[value] = entry{stated: true}
	}
	return verdict
}

// isOtherwise reports whether a row would remove held as a synonym of leader, although held is not leader's synonym.
func (p *Plan) isOtherwise(held entry, leader text.ID) bool {
	return leader != 0 && held.exists() && p.values.Value(held.leader) != leader
}

// strandsSynonyms reports whether a synonym is left pointing to a value that is not Correct.
func (p *Plan) strandsSynonyms() bool {
	if p.mode != kb.Update && p.mode != kb.Remove {
		return false
	}
	return slices.ContainsFunc(p.after, func(e entry) bool {
		leader := p.after[p.values.Value(e.leader)]
		return leader.stated && !leader.correct()
	})
}

// touched yields what row i wants each value to be: the zero entry, to delete it.
func (p *Plan) touched(i int) iter.Seq2[text.ID, entry] {
	if p.mode != kb.Remove {
		return p.claims(i)
	}
	return func(yield func(text.ID, entry) bool) {
		for value := range p.removals(i) {
			if !yield(value, entry{}) {
				return
			}
		}
	}
}

// followRespelledLeaders gives each synonym its leading value's final spelling.
func (p *Plan) followRespelledLeaders() {
	for i := range p.after {
		if e := &p.after[i]; e.leader != 0 {
			e.leader = p.after[p.values.Value(e.leader)].spelling
			if e.leader == 0 { // under Add, a stored leading value that the file does not name
				e.leader = p.storedAs(text.ID(i)).leader
			}
		}
	}
}
