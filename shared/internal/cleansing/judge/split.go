package judge

import (
	"regexp"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
)

// splitter finds a composite's fields in one cell, by the values that it knows.
type splitter struct {
	*group
	splits map[string]split // recent ones

	cell  string
	words [][]int // where each starts and ends
	known map[span]text.ID
	best  []reading
}

func newSplitter(g *group) *splitter {
	g.mapped = 1<<len(g.judges) - 1
	return &splitter{group: g, splits: map[string]split{}, known: map[span]text.ID{}}
}

// split is the text of each field, or why there is none.
type split struct {
	cells groupCells
	doubt string
}

// span is some of the cell's words, taken for a field.
type span struct{ field, start, end int }

// reading is one way to give all of the cell's words to fields.
type reading struct {
	cells      groupCells
	members    snapshot.Combination
	used       snapshot.Fields
	known      int // fields
	knownWords int
	hasUnknown bool
	outOfOrder bool
	isListed   bool
}

func (r reading) rank() [4]int {
	one := map[bool]int{true: 1}
	return [4]int{one[r.isListed && !r.hasUnknown], r.known, r.knownWords, one[!r.outOfOrder]}
}

var wordOfCell = regexp.MustCompile(`[^\s\pZ,;/|()]*[^\s\pZ,;/|()\p{Pd}][^\s\pZ,;/|()]*`)

func (s *splitter) split(cell string) split {
	const mostWords = 16
	s.cell, s.words, s.best = cell, wordOfCell.FindAllStringIndex(cell, mostWords+1), s.best[:0]
	clear(s.known)
	if len(s.words) <= mostWords {
		s.extend(reading{}, 0)
	}
	switch {
	case len(s.words) > mostWords:
		return split{doubt: "it has more than 16 words, which are too many to split"}
	case len(s.best) == 0 || s.best[0].known == 0:
		return split{doubt: "it cannot be split into known values, at spaces or commas"}
	case slices.ContainsFunc(s.best, func(other reading) bool { return other.members != s.best[0].members }):
		return split{doubt: "it can be split in several ways"}
	}
	return split{cells: s.best[0].cells}
}

// extend tries each field for the words from start on. One field may be unknown.
func (s *splitter) extend(r reading, start int) {
	if start == len(s.words) {
		s.consider(r)
		return
	}
	for field := range s.judges {
		for end := start + 1; end <= len(s.words) && !r.used.Has(field); end++ {
			next := r
			next.cells[field], next.members[field] = s.lookUp(span{field, start, end})
			next.outOfOrder = r.outOfOrder || r.used>>field != 0
			next.used |= 1 << field
			switch {
			case next.members[field] != 0:
				next.known++
				next.knownWords += end - start
			case r.hasUnknown:
				continue
			default:
				next.hasUnknown = true
			}
			s.extend(next, end)
		}
	}
}

func (s *splitter) lookUp(at span) (string, text.ID) {
	part := s.cell[s.words[at.start][0]:s.words[at.end-1][1]]
	if strings.Count(part, "(") > strings.Count(part, ")") {
		part += ")"
	}
	member, isTried := s.known[at]
	if !isTried {
		member = s.judges[at.field].Known(Cell{Text: part}).Leading
		s.known[at] = member
	}
	return part, member
}

func (s *splitter) consider(r reading) {
	r.isListed = r.known > 0 && s.domain.Composite.Lists(r.members)
	order := 1
	if len(s.best) > 0 {
		ours, theirs := r.rank(), s.best[0].rank()
		order = slices.Compare(ours[:], theirs[:])
	}
	if order > 0 {
		s.best = s.best[:0]
	}
	if order >= 0 {
		s.best = append(s.best, r)
	}
}

// verdict is the worst of the fields'. It appends their outputs to parts.
func (s *splitter) verdict(cell Cell, row int, parts []string) (Verdict, []string) {
	none := parts
	for range s.judges {
		none = append(none, "")
	}
	value := text.Clean(cell.Text)
	switch {
	case cell.Unusable != "":
		return invalid(cell.Text, cell.Unusable), none
	case value == "" && s.isRequired():
		return invalid(cell.Text, "blank, and the domain requires a value"), none
	case value == "":
		return Verdict{Status: Correct, Output: cell.Text, Confidence: "1", Reason: "blank"}, none
	}
	found, isRecent := s.splits[value]
	if !isRecent {
		value = strings.Clone(value)
		found = s.split(value)
		remember(s.splits, value, found)
	}
	if found.doubt != "" {
		return Verdict{Status: New, Output: cell.Text, Confidence: "0", Reason: found.doubt}, none
	}
	var verdicts groupVerdicts
	for field, j := range s.judges {
		verdicts[field] = j.Verdict(Cell{Text: found.cells[field]}, row)
	}
	alone := verdicts
	verdicts = s.check(found.cells, alone)
	s.tally(row, &found.cells, &alone, &verdicts)
	for field := range s.judges {
		parts = append(parts, verdicts[field].Output)
	}
	return s.sum(cell.Text, verdicts[:len(s.judges)]), parts
}

func (s *splitter) isRequired() bool {
	return s.domain.Definition.Rules.Required || slices.ContainsFunc(s.judges, func(j *Judge) bool { return j.Domain.Definition.Rules.Required })
}

func (s *splitter) sum(cell string, verdicts []Verdict) Verdict {
	whole := Verdict{Status: Correct, Confidence: "1", Reason: "a listed combination"}
	var outputs []string
	for field, v := range verdicts {
		if v.Output == "" && v.Status == Correct {
			v = Verdict{Status: New, Confidence: "0", Reason: "it has no " + s.judges[field].Domain.Name}
		}
		if v.Status > whole.Status && (v.Status > Corrected || v.Guessed) {
			whole = Verdict{Status: v.Status, Confidence: v.Confidence, Reason: v.Reason}
		}
		outputs = append(outputs, v.Output)
	}
	whole.Output = strings.Join(slices.DeleteFunc(outputs, text.Blank), ", ")
	switch {
	case whole.Status == Correct && s.domain.Composite.Len() == 0:
		return Verdict{Status: New, Output: cell, Confidence: "0", Reason: notKnown}
	case whole.Status == New || whole.Status == Invalid:
		whole.Output = cell
	case whole.Status == Correct && whole.Output != cell:
		whole.Status = Corrected
	}
	return whole
}
