package plan

import (
	"cmp"
	"slices"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Explain says why row i was rejected, and which of its values is at fault.
// It returns "" if the row was not rejected here.
func (p *Plan) Explain(i int) (reason, value string) {
	var culprit text.ID
	switch p.rows[i].verdict {
	case Rejected:
		at, _ := slices.BinarySearchFunc(p.conflicts, uint32(i), func(c conflict, row uint32) int {
			return cmp.Compare(c.row, row)
		})
		held := p.conflicts[at].held
		reason, culprit = p.describe(held), p.values.Value(held.spelling)
	case dangling:
		for value, wanted := range p.touched(i) {
			if d, ok := p.dependents[value]; ok && !wanted.correct() && culprit == 0 {
				reason, culprit = p.describeDependents(value, d), value
			}
		}
	case unfounded:
		leader := p.values.Text(p.namesOf(i)[0])
		return "the row corrects to " + text.Quote(leader) +
			", which is a leading value neither in the domain nor in a row of its own", leader
	default:
		return "", ""
	}
	var leftOut []string
	for value, wanted := range p.touched(i) {
		if value != culprit && !p.agree(p.after[value], wanted) {
			leftOut = append(leftOut, p.values.Text(cmp.Or(wanted.spelling, p.after[value].spelling)))
		}
	}
	if len(leftOut) > 0 {
		reason += "; left out with this row: " + text.List(leftOut)
	}
	return reason, p.values.Text(culprit)
}

// findExamples picks, for each value that had to stay Correct, a stored synonym
// to name: one that still points to it if possible, and of those the least, so
// that the message is the same on every store.
func (p *Plan) findExamples() {
	stays := func(synonym text.ID) bool {
		value := p.values.Value(synonym)
		return p.agree(p.storedAs(value), p.after[value])
	}
	better := func(a, b text.ID) bool {
		if stays(a) != stays(b) {
			return stays(a)
		}
		return text.Key(p.values.Text(a)) < text.Key(p.values.Text(b))
	}
	for _, stored := range p.before {
		leader := p.values.Value(stored.leader)
		if d, needed := p.dependents[leader]; needed && (d.example == 0 || better(stored.spelling, d.example)) {
			d.example = stored.spelling
			p.dependents[leader] = d
		}
	}
}

func (p *Plan) quote(id text.ID) string { return text.Quote(p.values.Text(id)) }

func (p *Plan) describe(held entry) string {
	verb := " is already "
	if p.mode == kb.Remove {
		verb = " is not a synonym of that value, but "
	}
	switch {
	case held.leader != 0:
		return p.quote(held.spelling) + verb + "a synonym of " +
			p.quote(cmp.Or(p.after[p.values.Value(held.leader)].spelling, held.leader))
	case held.kind == kb.Correct:
		return p.quote(held.spelling) + verb + "a Correct value"
	}
	return p.quote(held.spelling) + verb + "an " + held.kind.String() + " value"
}

func (p *Plan) describeDependents(value text.ID, d dependents) string {
	return p.quote(p.storedAs(value).spelling) + " must stay Correct while " +
		text.Count(d.count, "synonym points", "synonyms point") +
		" to it, such as " + p.quote(d.example) + ": remove those first, or give them another leading value"
}
