// Package ledger decides where each import stands: placed in the draft, held,
// lifted, published or discarded. It does no I/O.
//
// Its promise: a change reaches a version only if its own policy publishes it,
// a mending import's policy does, or someone releases the whole draft.
package ledger

import (
	"crypto/rand"
	"encoding/hex"
	"slices"
	"time"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// IDLength is the number of hexadecimal digits in the id of an import or an operation.
const IDLength = 20

// NewID returns a random id.
func NewID() string {
	var id [IDLength / 2]byte
	rand.Read(id[:])
	return hex.EncodeToString(id[:])
}

// Now returns the time as precisely as the ledger keeps it.
func Now() time.Time { return Moment(time.Now()) }

// Moment cuts a time to what the ledger keeps of it.
func Moment(t time.Time) time.Time { return t.UTC().Truncate(time.Millisecond) }

// Entry is one import or edit, or one domain's part of a larger change. Numbers
// rise in the order in which a knowledge base's entries held its lock.
type Entry struct {
	kb.Result
	Number       int
	DomainID     int // 0 if it failed
	Actor        string
	ImportedAt   time.Time
	EventAt      time.Time // when the file arrived
	Sequencer    string
	LiftedBy     int // the number of the entry that lifted this one's hold
	RulesChanged bool
	DomainSize   int    // afterwards
	Fixes        string // the id of the first import that rejected the rows which this one brings back
	Details      Encoded[Details]
}

// The states, by what they mean for an entry's changes.
var (
	// Waiting entries make up the draft.
	Waiting = []kb.State{kb.StatePending, kb.StateHeld}
	// InForce entries are in the draft or in a version.
	InForce = slices.Concat(Waiting, []kb.State{kb.StatePublished})
	// Taken entries are those whose file the domain reflects, whether or not the file changed anything.
	Taken = slices.Concat(InForce, []kb.State{kb.StateUnchanged})
)

// Changed reports whether the entry changed a value, a dismissal or the definition.
func (e Entry) Changed() bool {
	return e.Values.Total() > 0 || e.ChangedDismissals() || e.DefinitionChanged
}

// ChangedDismissals reports whether the entry dismissed a value, or ended a dismissal.
func (e Entry) ChangedDismissals() bool { return e.Values.Dismissed+e.Values.Undismissed > 0 }

// InDraft reports whether the entry is still waiting in the draft.
func (e Entry) InDraft() bool { return slices.Contains(Waiting, e.State) }

// LeftNothing reports whether the entry's good rows are not stored.
func (e Entry) LeftNothing() bool { return e.State == kb.StateFailed || e.State == kb.StateDiscarded }

// CanMend reports whether the entry may resolve the hold on another entry.
func (e Entry) CanMend() bool { return e.Outcome == kb.Clean && e.publishes() }

func (e Entry) publishes() bool { return e.Policy.Publishes(e.Outcome) }

func (e Entry) needsReview() bool { return e.Changed() && !e.publishes() }

// Fail marks an import that changed nothing because of err.
func (e *Entry) Fail(err error) {
	e.Outcome = kb.Failed
	e.DomainID = 0
	e.set(kb.StateFailed, failed())
	e.Error = err.Error()
	if found := problem.Of(err); found != nil {
		e.ErrorCode, e.ErrorReason = found.Code, string(found.Reason)
		e.Amend(func(d *Details) { d.Failure = found.Message })
	}
}

// Why returns the code that tells programs why the entry is in its current state.
func (e Entry) Why() Code { return Code(e.Publication.ReasonCode) }

// Skip marks an import as skipped, because its file arrived before newer's file but was processed after it.
func (e *Entry) Skip(newer Entry) {
	e.Outcome = kb.Skipped
	e.set(kb.StateSkipped, overtakenBy(newer))
}

// MarkUnchanged marks an entry that is not recorded, since it would leave that version and the draft as they are.
func (e *Entry) MarkUnchanged(version int) {
	e.Publication.Version = version
	e.set(kb.StateUnchanged, nothingNew())
}

// MarkDryRun marks an entry that is not recorded.
func (e *Entry) MarkDryRun() { e.set(kb.StateDryRun, dryRun()) }

func (e *Entry) set(state kb.State, why reason) {
	e.State = state
	e.Publication.ReasonCode = string(why.code)
	e.Publication.Reason = why.text
	e.Publication.Published = state == kb.StatePublished
}
