package plan

import (
	"iter"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Pins says what a file does about pins. The file's rows are judged without
// regard to them, so no pin ever rejects a row.
type Pins struct {
	Add    bool // pin what the file states
	Ignore bool // under Replace, make the domain exactly the file
}

// kept is a value that does not become what the file says.
type kept struct {
	value  text.ID
	inFile entry
}

// keepPins applies the stored pins on top of the file's result.
func (p *Plan) keepPins() {
	p.kept = nil
	switch {
	case !p.anyPinned:
	case p.mode != kb.Replace:
		for value, stored := range p.before {
			p.after[value].pinned = stored.pinned && p.after[value].exists()
		}
	case !p.pins.Ignore:
		p.protectPinned()
	}
}

func (p *Plan) protectPinned() {
	fixed := make([]bool, len(p.after))
	for value, stored := range p.before {
		if stored.pinned {
			fixed[value] = true
			fixed[p.values.Value(stored.leader)] = stored.leader != 0 // 0 is no value
		}
	}
	for value, inFile := range p.after {
		stays := inFile
		if leader := p.values.Value(inFile.leader); fixed[value] {
			stays = p.before[value]
		} else if fixed[leader] {
			stays = follow(inFile, p.before[leader])
		}
		if p.agree(stays, inFile) && p.sameText(stays.spelling, inFile.spelling) {
			stays.stated = inFile.stated
		} else {
			p.kept = append(p.kept, kept{value: text.ID(value), inFile: inFile})
			stays.stated = false
		}
		p.after[value] = stays
	}
}

// follow returns what becomes of a file's synonym whose leading value stays as it is.
func follow(synonym, leader entry) entry {
	switch {
	case leader.leader != 0:
		synonym.leader = leader.leader
	case !leader.correct():
		return entry{}
	}
	return synonym
}

// addPins pins each accepted row's value or its synonyms. A leading value is
// pinned with them only if the row wrote it.
func (p *Plan) addPins() {
	for i := 0; p.pins.Add && p.mode != kb.Remove && i < len(p.rows); i++ {
		if p.Verdict(i) == Rejected {
			continue
		}
		names := p.namesOf(i)
		for n, name := range names {
			value := p.values.Value(name)
			onlyNamed := n == 0 && len(names) > 1 && p.identical(p.storedAs(value), p.after[value])
			if e := &p.after[value]; e.stated && !onlyNamed {
				e.pinned = true
			}
		}
	}
	if p.pins.Add || p.anyPinned && p.mode == kb.Replace {
		p.recountApplied()
	}
}

// recountApplied calls a row applied if it is the first to name a value that differs afterwards.
func (p *Plan) recountApplied() {
	counted := make([]bool, len(p.after))
	for i := range p.rows {
		if p.Verdict(i) == Rejected {
			continue
		}
		p.rows[i].verdict = Unchanged
		for value := range p.touched(i) {
			if !counted[value] && !p.identical(p.storedAs(value), p.after[value]) {
				p.rows[i].verdict = Applied
			}
			counted[value] = true
		}
	}
}

// statesPin reports whether the file asks for a pin to be as it is in after.
func (p *Plan) statesPin(after kb.Value, e entry) bool {
	if after.Pinned {
		return p.pins.Add && e.pinned
	}
	return p.pins.Ignore && p.mode == kb.Replace && !e.pinned
}

// Kept yields what the pins kept from becoming what the file says, in the file's order.
func (p *Plan) Kept() iter.Seq[kb.Kept] {
	return func(yield func(kb.Kept) bool) {
		for _, k := range p.kept {
			kept := kb.Kept{
				InFile: changes.IfExists(p.value(k.inFile)), After: changes.IfExists(p.value(p.after[k.value])),
			}
			if !yield(kept) {
				return
			}
		}
	}
}
