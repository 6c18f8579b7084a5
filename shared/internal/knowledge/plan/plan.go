// Package plan holds the row rules. It judges a file's rows against what is
// stored and says what must change, and touches neither a file nor a database.
package plan

import (
	"context"
	"iter"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// MaxValues is the most values that one file may name, repeats included.
const MaxValues = 20_000_000

// Row is what one row says, in normalized text.
type Row struct {
	Value    string
	Type     kb.Type // Correct if there are synonyms
	Synonyms []string
	// AsWritten is Value before a typed domain respelled it, if that changed
	// it. Error and Invalid values are stored as written, so Remove needs it.
	AsWritten string
	// Untrimmed are Value and Synonyms with their invisible ends, if any had one.
	// An earlier release stored those, so Remove needs them.
	Untrimmed []string
	// Doubted means that Value may be just a placeholder for an empty cell. The row is then accepted only if the domain
	// or another row has Value as a leading value.
	Doubted bool
}

// Verdict is what became of a row.
type Verdict uint8

// The verdicts.
const (
	Unchanged Verdict = iota
	Applied
	Rejected
	dangling   // rejected for what the whole file would leave behind
	unfounded  // rejected because nothing vouches for its doubted leading value
	unreadable // rejected before it came here
)

// entry is a value's state. The zero entry is a value that is not there.
type entry struct {
	spelling text.ID
	leader   text.ID // a spelling of its leading value, for a synonym
	kind     kb.Type
	pinned   bool
	stated   bool // by an accepted row of this file
	// overruled says that the file spells it otherwise, and Add kept the stored spelling.
	overruled bool
}

func (e entry) exists() bool  { return e.spelling != 0 }
func (e entry) correct() bool { return e.exists() && e.kind == kb.Correct }

// row is a Row as a run of names: its value, then its synonyms.
type row struct {
	end       uint32 // in names
	kind      kb.Type
	verdict   Verdict
	asWritten bool // the second name is Row.AsWritten
	doubted   bool
}

// Plan gathers a file's rows, then the stored values that they touch, and
// then decides.
type Plan struct {
	mode   kb.Mode
	pins   Pins
	values *text.Set
	names  []text.ID
	rows   []row
	named  text.ID // IDs below this came from the file

	untrimmed []untrimmed
	doubted   map[text.ID]bool // by value

	before, after []entry // by value; before is nil if nothing is stored
	anyPinned     bool    // of before
	kept          []kept
	conflicts     []conflict
	dependents    map[text.ID]dependents

	Rows   kb.RowCounts
	Values kb.ValueCounts
}

// New returns an empty Plan.
func New(mode kb.Mode, pins Pins) *Plan { return &Plan{mode: mode, pins: pins, values: text.NewSet()} }

// Add appends a row. It returns a Problem when the file names too many values.
func (p *Plan) Add(r Row) error {
	if len(p.names)+1+len(r.Synonyms) > MaxValues {
		return problem.New(kb.BadFile, problem.TooLarge,
			"the file has more than 20 million values, which is the limit: split it")
	}
	first := len(p.names)
	p.names = append(p.names, p.values.Add(r.Value))
	for _, synonym := range r.Synonyms {
		p.names = append(p.names, p.values.Add(synonym))
	}
	asWritten := p.mode == kb.Remove && len(r.Synonyms) == 0 && r.AsWritten != ""
	if asWritten {
		p.names = append(p.names, p.values.Add(r.AsWritten))
	}
	p.rows = append(p.rows, row{end: uint32(len(p.names)), kind: r.Type, asWritten: asWritten, doubted: r.Doubted})
	p.noteDoubts(first, r)
	p.named = p.values.End()
	return nil
}

// AddRejected appends a row that was rejected on its own, to keep the numbering.
func (p *Plan) AddRejected() {
	p.rows = append(p.rows, row{end: uint32(len(p.names)), verdict: unreadable})
}

func (p *Plan) namesOf(i int) []text.ID {
	if i == 0 {
		return p.names[:p.rows[0].end]
	}
	return p.names[p.rows[i-1].end:p.rows[i].end]
}

// Named returns how many values the file names, and yields one spelling of each.
func (p *Plan) Named() (int, iter.Seq[string]) {
	return min(p.values.Len(), int(p.named)), func(yield func(string) bool) {
		for id := text.ID(1); id < p.named; id++ {
			if p.values.Value(id) == id && !yield(p.values.Text(id)) {
				return
			}
		}
	}
}

// Forget drops the stored values, so that a retried transaction starts afresh.
func (p *Plan) Forget() { p.before = nil }

// Stored tells the plan of a stored value. It keeps only what matters: the
// values that the file names and the synonyms that point to them, or under
// Replace everything.
func (p *Plan) Stored(v kb.Value) {
	if p.mode != kb.Replace && !p.isNamed(v.Text) &&
		(p.mode == kb.Add || v.CorrectTo == "" || !p.isNamed(v.CorrectTo)) {
		return
	}
	stored := entry{spelling: p.values.Add(v.Text), kind: v.Type, pinned: v.Pinned}
	p.anyPinned = p.anyPinned || v.Pinned
	if v.CorrectTo != "" {
		stored.leader = p.values.Add(v.CorrectTo)
	}
	p.before = append(p.before, make([]entry, int(p.values.End())-len(p.before))...)
	p.before[p.values.Value(stored.spelling)] = stored
}

func (p *Plan) isNamed(value string) bool {
	id := p.values.Find(value)
	return id != 0 && id < p.named
}

func (p *Plan) storedAs(value text.ID) entry {
	if int(value) >= len(p.before) {
		return entry{}
	}
	return p.before[value]
}

// LeadersAtRisk returns the stored Correct values that a row would delete,
// demote or respell. Their synonyms must be Stored before Decide.
func (p *Plan) LeadersAtRisk() []string {
	if p.mode != kb.Update && p.mode != kb.Remove {
		return nil
	}
	p.preferUntrimmed()
	var leaders []string
	listed := map[text.ID]bool{}
	for i, r := range p.rows {
		names := p.namesOf(i)
		for n, name := range names {
			value := p.values.Value(name)
			stored := p.storedAs(value)
			atRisk := n > 0 || r.kind != kb.Correct || !p.sameText(name, stored.spelling)
			if p.mode == kb.Remove {
				atRisk = n == 0 && (len(names) == 1 || r.asWritten)
			}
			if atRisk && stored.correct() && !listed[value] {
				listed[value] = true
				leaders = append(leaders, p.values.Text(stored.spelling))
			}
		}
	}
	return leaders
}

// Decide judges every row, and fills in Rows and Values.
func (p *Plan) Decide(ctx context.Context) error {
	p.dependents = map[text.ID]dependents{}
	for i := range p.rows {
		if p.rows[i].verdict != unreadable {
			p.rows[i].verdict = Unchanged
		}
	}
	p.preferUntrimmed()
	p.rejectUnfounded()
	p.after = make([]entry, p.values.End())
	p.judgeAll()
	if p.strandsSynonyms() {
		if err := newCascade(p).run(ctx); err != nil {
			return err
		}
		p.judgeAll()
		p.findExamples()
	}
	p.keepPins()
	p.followRespelledLeaders()
	p.addPins()
	p.count()
	return nil
}

// judgeAll applies the rows in order, except those that are left out for good.
func (p *Plan) judgeAll() {
	clear(p.after)
	if p.mode != kb.Replace {
		copy(p.after, p.before)
	}
	p.conflicts = p.conflicts[:0]
	for i := range p.rows {
		if r := &p.rows[i]; r.verdict <= Rejected {
			r.verdict = p.judge(i)
		}
	}
}

// Verdict returns what became of row i, counted from 0.
func (p *Plan) Verdict(i int) Verdict { return min(p.rows[i].verdict, Rejected) }

func (p *Plan) count() {
	p.Rows, p.Values = kb.RowCounts{Read: len(p.rows)}, kb.ValueCounts{Kept: len(p.kept)}
	for i := range p.rows {
		switch p.Verdict(i) {
		case Applied:
			p.Rows.Applied++
		case Unchanged:
			p.Rows.Unchanged++
		default:
			p.Rows.Rejected++
		}
	}
	for value, after := range p.after {
		switch before := p.storedAs(text.ID(value)); {
		case p.identical(before, after):
		case !before.exists():
			p.Values.Added++
		case !after.exists():
			p.Values.Removed++
		default:
			p.Values.Changed++
		}
	}
}

func (p *Plan) sameText(a, b text.ID) bool { return a == b || p.values.Text(a) == p.values.Text(b) }

// agree reports whether two entries have the same type and correction.
func (p *Plan) agree(a, b entry) bool {
	return a.exists() == b.exists() && a.kind == b.kind && p.values.Value(a.leader) == p.values.Value(b.leader)
}

func (p *Plan) identical(a, b entry) bool {
	return p.agree(a, b) && a.pinned == b.pinned && p.sameText(a.spelling, b.spelling) && p.sameText(a.leader, b.leader)
}
