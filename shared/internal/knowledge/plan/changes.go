package plan

import (
	"iter"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Changes yields each value that differs, before and after, in key order. The
// Text of a side on which the value does not exist is empty.
func (p *Plan) Changes() iter.Seq2[kb.Value, kb.Value] {
	return func(yield func(before, after kb.Value) bool) {
		changed := make([]text.ID, 0, p.Values.Total())
		for value, after := range p.after {
			if !p.identical(p.storedAs(text.ID(value)), after) {
				changed = append(changed, text.ID(value))
			}
		}
		p.values.Sort(changed)
		for _, value := range changed {
			if !yield(p.value(p.storedAs(value)), p.value(p.after[value])) {
				return
			}
		}
	}
}

func (p *Plan) value(e entry) kb.Value {
	return kb.Value{Text: p.values.Text(e.spelling), Type: e.kind, CorrectTo: p.values.Text(e.leader), Pinned: e.pinned}
}

// States reports whether the file's accepted rows ask for that change of a
// value. The Text of a side on which the value does not exist is empty.
func (p *Plan) States(before, after kb.Value) bool {
	if wouldKeep := before.Pinned && p.mode == kb.Replace && !p.pins.Ignore; wouldKeep {
		return false
	}
	if after.Text == "" {
		e := p.after[p.values.Find(before.Text)]
		return !e.exists() && (e.stated || p.mode == kb.Replace)
	}
	e := p.after[p.values.Find(after.Text)]
	if bringsSpelling := before.Text != after.Text; bringsSpelling && e.overruled {
		return false
	}
	if before.Pinned != after.Pinned && !p.statesPin(after, e) {
		return false
	}
	sameLeader := (after.CorrectTo == "") == (e.leader == 0) &&
		p.values.Value(e.leader) == p.values.Find(after.CorrectTo)
	return e.stated && e.exists() && e.kind == after.Type && sameLeader
}
