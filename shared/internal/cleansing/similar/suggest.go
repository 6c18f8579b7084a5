package similar

import (
	"cmp"
	"slices"

	"dqs/shared/internal/cleansing/difference"
	"dqs/shared/internal/text/fold"
)

// Suggestion is what a text is probably meant to be.
type Suggestion struct {
	Labels     []uint32 // none, the one, or those that tie; valid until the next search
	Score      float64
	Difference difference.Difference // from the value, if there is one label

	isAlone bool // no other value comes near enough to be meant instead
}

// Suggester suggests values from a List. It is not safe for concurrent use.
type Suggester struct {
	*Ranker
	searcher *searcher // nil until one word is looked up

	// ownLabel is left out of the answers while the list's own values are looked up. It is 0 otherwise.
	ownLabel    uint32
	cell, known difference.Text
	labels      []uint32
	slips       []slip
	typed, own  []rune
}

// NewSuggester returns a Suggester. The List must be sealed, and none of its labels may be 0.
func (l *List) NewSuggester() *Suggester { return &Suggester{Ranker: l.NewRanker()} }

// Suggest returns what value is probably meant to be, or the zero Suggestion if the score is below floor.
func (s *Suggester) Suggest(value string, floor float64) Suggestion {
	s.labels = s.labels[:0]
	s.typed = s.typed[:0]
	for i, word := range s.cell.Set(value).Words() {
		if i > 0 {
			s.typed = append(s.typed, ' ')
		}
		for _, r := range word {
			s.typed = append(s.typed, r)
		}
	}
	var found Suggestion
	if s.mayBeASlip() {
		found = s.bySlips()
	}
	if len(found.Labels) == 0 {
		found = s.byWords()
	}
	if found.Score = min(found.Score, bestScore); found.Score < floor {
		return Suggestion{}
	}
	return found
}

// IsWord reports whether a value of the list has the word, apart from the one that is looked up.
func (s *Suggester) IsWord(word string) bool {
	if s.ownLabel != 0 {
		return s.list.uses(word) > 1
	}
	return s.list.uses(word) > 0
}

// mayBeASlip reports whether the cell is a single word that may be a typo. A word that the list contains is not one.
func (s *Suggester) mayBeASlip() bool {
	words := s.cell.Words()
	return len(words) == 1 && len(s.typed) <= longestWord && !fold.IsNumber(words[0]) && !s.IsWord(words[0])
}

func (s *Suggester) differenceFrom(value uint32) difference.Difference {
	return difference.Between(&s.cell, s.known.Set(s.list.texts[value]), s.IsWord)
}

func (s *Suggester) addLabel(value uint32) {
	const mostNamed = 4
	if label := s.list.labels[value]; !slices.Contains(s.labels, label) && len(s.labels) < mostNamed {
		s.labels = append(s.labels, label)
	}
}

type slip struct {
	value        uint32
	cost, length int
}

// bySlips chooses among the values that are the fewest edits away, preferring the typos that people make most often.
func (s *Suggester) bySlips() Suggestion {
	const leastGap = 3
	if s.searcher == nil {
		s.searcher = s.list.slips().newSearcher()
		s.searcher.skips = func(value uint32) bool { return s.ownLabel != 0 && s.list.labels[value] == s.ownLabel }
	}
	nearest, edits := s.searcher.nearest(s.typed)
	s.slips = s.slips[:0]
	for _, value := range nearest {
		s.own = s.list.appendSpelling(s.own[:0], value)
		// A word with the wrong first letter and further edits is a different word, not a typo.
		if edits > 1 && s.own[0] != s.typed[0] && s.own[0] != s.typed[1] && s.own[1] != s.typed[0] {
			continue
		}
		s.slips = append(s.slips, slip{value, slipCost(s.typed, s.own), max(len(s.own), len(s.typed))})
	}
	if len(s.slips) == 0 {
		return Suggestion{}
	}
	slices.SortFunc(s.slips, func(a, b slip) int { return cmp.Or(a.cost-b.cost, cmp.Compare(a.value, b.value)) })
	best, isAlone := s.slips[0], true
	for _, other := range s.slips {
		if other.cost-best.cost < leastGap {
			s.addLabel(other.value)
		}
		isAlone = isAlone && s.list.labels[other.value] == s.list.labels[best.value]
	}
	return Suggestion{
		Labels:     s.labels,
		Score:      1 - float64(edits)/float64(best.length),
		Difference: s.differenceFrom(best.value),
		isAlone:    isAlone,
	}
}

func (s *Suggester) byWords() Suggestion {
	s.setWords(s.cell.Words())
	ranked := slices.DeleteFunc(s.Rank(), func(r Ranked) bool {
		return r.Score == 0 || s.list.labels[r.Value] == s.ownLabel
	})
	if len(ranked) == 0 {
		return Suggestion{}
	}
	if found := s.bySpelling(ranked); len(found.Labels) > 0 {
		return found
	}
	best := ranked[0]
	leads := func(other Ranked, share float32) bool {
		return best.Score > other.Score && best.Score-other.Score >= share*(1-other.Score)
	}
	found := Suggestion{Score: s.scoreOf(best), isAlone: !best.Adds}
	for _, other := range ranked {
		if !leads(other, leastLead) {
			s.addLabel(other.Value)
		}
		if s.list.labels[other.Value] != s.list.labels[best.Value] && !leads(other, sureLead) {
			found.isAlone = false
		}
	}
	if found.Labels = s.labels; len(found.Labels) == 1 {
		found.Difference = s.differenceFrom(best.Value)
	}
	return found
}

// bySpelling finds the values that are the cell in another spelling. They need no lead over any other.
// Among themselves, the more harmless difference wins.
func (s *Suggester) bySpelling(ranked []Ranked) (found Suggestion) {
	for _, r := range ranked {
		if !r.Whole {
			continue
		}
		switch d := s.differenceFrom(r.Value); {
		case !d.Kind.IsSpelling():
		case len(s.labels) == 0 || d.Kind < found.Difference.Kind:
			found = Suggestion{Score: s.scoreOf(r), Difference: d}
			s.labels = append(s.labels[:0], s.list.labels[r.Value])
		case d.Kind == found.Difference.Kind:
			s.addLabel(r.Value)
		}
	}
	found.Labels, found.isAlone = s.labels, len(s.labels) == 1
	return found
}

// scoreOf returns a value's score. If every word has a match, the likeness of the letters may raise the score.
func (s *Suggester) scoreOf(r Ranked) float64 {
	score := float64(r.Score)
	if !r.Whole {
		return score
	}
	s.own = s.list.appendSpelling(s.own[:0], r.Value)
	return max(score, Likeness(s.typed, s.own, score))
}
