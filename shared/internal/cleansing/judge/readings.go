package judge

import (
	"regexp"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
)

const (
	// mostWords is the most words that a cell can have and still be split.
	mostWords = 16
	// mostReadings bounds the search, since fields that know the same words can share them out in billions of ways.
	mostReadings = 20_000
)

// split is the text of each field, or why there is none.
type split struct {
	cells groupCells
	doubt string
}

// span is some of the cell's words, taken for a field.
type span struct{ field, start, end int }

// progress is the state on which the rest of a reading depends. If two readings reach the same state, only one of them
// needs to be continued.
type progress struct {
	start      int // the next word
	members    snapshot.Combination
	used       snapshot.Fields
	known      int // fields
	knownWords int
	hasUnknown bool
	outOfOrder bool
}

// reading is one way to give the cell's words to fields.
type reading struct {
	progress
	cells    groupCells
	isListed bool
}

func (r reading) rank() []int {
	one := func(is bool) int {
		if is {
			return 1
		}
		return 0
	}
	return []int{one(r.isListed && !r.hasUnknown), r.known, r.knownWords, one(!r.outOfOrder)}
}

// search looks for the best readings of one cell.
type search struct {
	*group
	cell    string
	words   [][]int // where each starts and ends
	known   map[span]text.ID
	visited map[progress]bool
	best    []reading
	// isStrict tries only known values in the order of the fields.
	isStrict bool
}

var wordOfCell = regexp.MustCompile(`[^\s\pZ,;/|()]*[^\s\pZ,;/|()\p{Pd}][^\s\pZ,;/|()]*`)

func (g *group) split(cell string) split {
	s := search{group: g, cell: cell, known: map[span]text.ID{}}
	if len(cell) > len(g.judges)*longestSuggested {
		return split{doubt: "it is too long to split"}
	}
	if s.words = wordOfCell.FindAllStringIndex(cell, mostWords+1); len(s.words) > mostWords {
		return split{doubt: "it has more than 16 words, which are too many to split"}
	}
	// No reading beats a listed one that has every field in its place, and those are quick to find.
	s.run(true)
	if len(s.best) == 0 || !s.best[0].isListed || s.best[0].known < len(g.judges) {
		s.run(false)
	}
	switch {
	case len(s.visited) > mostReadings,
		slices.ContainsFunc(s.best, func(other reading) bool { return other.members != s.best[0].members }):
		return split{doubt: "it can be split in several ways"}
	case len(s.best) == 0 || s.best[0].known == 0:
		return split{doubt: "it cannot be split into known values, at spaces or commas"}
	}
	return split{cells: s.best[0].cells}
}

func (s *search) run(isStrict bool) {
	s.isStrict, s.best, s.visited = isStrict, nil, map[progress]bool{}
	s.extend(reading{})
}

// extend tries each field for the next words. One field may be unknown.
func (s *search) extend(r reading) {
	if s.visited[r.progress] || len(s.visited) > mostReadings {
		return
	}
	if s.visited[r.progress] = true; r.start == len(s.words) {
		s.consider(r)
		return
	}
	for field := range s.judges {
		if r.used.Has(field) || s.isStrict && r.used != 1<<field-1 {
			continue
		}
		for end := r.start + 1; end <= len(s.words); end++ {
			part, member := s.lookUp(span{field, r.start, end})
			if member != 0 || !r.hasUnknown && !s.isStrict {
				s.extend(r.with(field, end, part, member))
			}
		}
	}
}

// with gives a field the words up to end.
func (r reading) with(field, end int, part string, member text.ID) reading {
	r.cells[field], r.members[field] = part, member
	r.outOfOrder = r.outOfOrder || r.used>>field != 0
	r.used |= 1 << field
	if member == 0 {
		r.hasUnknown = true
	} else {
		r.known++
		r.knownWords += end - r.start
	}
	r.start = end
	return r
}

func (s *search) lookUp(at span) (string, text.ID) {
	part := s.cell[s.words[at.start][0]:s.words[at.end-1][1]]
	if strings.Count(part, "(") > strings.Count(part, ")") {
		part += ")"
	}
	member, isTried := s.known[at]
	if !isTried {
		member = s.memberOf(at.field, part, s.judges[at.field].Known(Cell{Text: part}))
		s.known[at] = member
	}
	return part, member
}

func (s *search) consider(r reading) {
	whole := r.members
	for field := range s.judges {
		if !r.used.Has(field) {
			whole[field] = snapshot.Blank
		}
	}
	_, hasRule := s.domain.Composite.RuleFor(whole)
	r.isListed = hasRule || r.known > 0 && s.domain.Composite.Lists(r.members)
	order := 1
	if len(s.best) > 0 {
		order = slices.Compare(r.rank(), s.best[0].rank())
	}
	if order > 0 {
		s.best = s.best[:0]
	}
	if order >= 0 {
		s.best = append(s.best, r)
	}
}
