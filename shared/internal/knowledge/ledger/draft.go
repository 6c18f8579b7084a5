package ledger

import (
	"slices"

	"dqs/shared/kb"
)

// Draft is a knowledge base's waiting entries, oldest first. It is empty unless
// one of them changed something. Its methods return a new Draft.
type Draft []Entry

// Finding is what became of a held entry's changes.
type Finding struct {
	Restated bool // the latest import states them all, or is the held one's rejects file
	Erased   bool // each thing that it changed is again as published
}

// Findings are by the held entry's number.
type Findings map[int]Finding

// Place returns a new entry as it stands on arrival.
func (d Draft) Place(e Entry) Entry {
	state := kb.StatePending
	switch {
	case e.needsReview():
		state = kb.StateHeld
	case !e.Changed() && len(d) == 0:
		state = kb.StateUnchanged
	}
	switch {
	case !e.publishes():
		e.set(state, ownReason(e))
	case state == kb.StateUnchanged:
		e.set(state, nothingNew())
	default:
		e.set(state, stepNotRun())
	}
	return e
}

// With adds a placed entry, and lifts the holds that it mends or erases.
func (d Draft) With(latest Entry, findings Findings) Draft {
	if !latest.InDraft() {
		return d
	}
	return append(slices.Clip(d), latest).Lifted(latest, findings)
}

// Lifted lifts the holds that were found mended or erased after latest, the
// last entry of their domain. They return if that is discarded.
func (d Draft) Lifted(latest Entry, findings Findings) Draft {
	next := slices.Clone(d)
	for i := range next {
		e := &next[i]
		if e.State != kb.StateHeld || e.DomainID != latest.DomainID {
			continue
		}
		switch found := findings[e.Number]; {
		case found.Restated && latest.CanMend():
			e.lift(latest, mendedBy(latest))
		case found.Erased:
			e.lift(latest, erased())
		}
	}
	return next.explained()
}

func (e *Entry) lift(by Entry, why reason) {
	e.LiftedBy = by.Number
	e.set(kb.StatePending, why)
}

func (e *Entry) hold() {
	e.LiftedBy = 0
	e.set(kb.StateHeld, ownReason(*e))
}

// Holds returns the held entries.
func (d Draft) Holds() Draft {
	return d.where(func(e Entry) bool { return e.State == kb.StateHeld })
}

// Of returns one domain's entries.
func (d Draft) Of(domainID int) Draft {
	return d.where(func(e Entry) bool { return e.DomainID == domainID })
}

// OfImport returns an import's entries: one for each domain that it changed.
func (d Draft) OfImport(importID string) Draft {
	return d.where(func(e Entry) bool { return e.ImportID == importID })
}

// Find returns the entry of that import, if it is in the draft.
func (d Draft) Find(importID string) (Entry, bool) {
	return d.first(func(e Entry) bool { return e.ImportID == importID })
}

func (d Draft) firstHold() (Entry, bool) {
	return d.first(func(e Entry) bool { return e.State == kb.StateHeld })
}

func (d Draft) first(matches func(Entry) bool) (Entry, bool) {
	if at := slices.IndexFunc(d, matches); at >= 0 {
		return d[at], true
	}
	return Entry{}, false
}

func (d Draft) where(matches func(Entry) bool) (found Draft) {
	for _, e := range d {
		if matches(e) {
			found = append(found, e)
		}
	}
	return found
}

// explained updates each reason that depends on the holds, so that no reason is out of date. Every
// change to a draft ends by calling it.
func (d Draft) explained() Draft {
	hold, blocked := d.firstHold()
	for i := range d {
		e := &d[i]
		switch {
		case !e.publishes():
		case blocked && e.Policy != kb.Always:
			e.set(e.State, behind(hold))
		case e.Why() != StepNotRun:
			e.set(e.State, unblocked())
		}
	}
	return d
}

// ReleasedBy reports whether e's publish step releases the draft.
func (d Draft) ReleasedBy(e Entry) bool {
	if !e.InDraft() || !e.publishes() {
		return false
	}
	_, blocked := d.firstHold()
	return !blocked || e.Policy == kb.Always
}

// Publish returns all entries as they stand in that version.
func (d Draft) Publish(version int) []Entry {
	released := slices.Clone(d)
	for i := range released {
		released[i].Publication.Version = version
		released[i].set(kb.StatePublished, releasedIn(version))
	}
	return released
}

// Rejudged puts a draft of schema 1 under today's rules. That release let any
// clean import lift a hold, and held no import for a new domain's rules.
func (d Draft) Rejudged() Draft {
	next := slices.Clone(d)
	for i := range next {
		e := &next[i]
		if !e.needsReview() {
			continue
		}
		mender, found := d.first(func(other Entry) bool { return other.Number == e.LiftedBy })
		if found && mender.CanMend() {
			e.lift(mender, mendedBy(mender))
		} else {
			e.hold()
		}
	}
	return next.explained()
}
