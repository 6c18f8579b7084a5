package similar

import (
	"cmp"
	"slices"

	"dqs/shared/internal/text/fold"
)

// DefaultFloor is the least score of a suggestion.
const DefaultFloor = 0.4

// A suggestion needs a lead: that share of what the runner-up lacks of a full score.
const (
	leastLead = 0.125
	sureLead  = 0.55
	sureScore = 0.7
	// bestScore keeps 1 for what is known.
	bestScore = 0.99
)

// Suggestion is what a text is probably meant to be.
type Suggestion struct {
	Labels []uint32 // none, the one, or those that tie; valid until the next search
	Score  float64
	Sure   bool // enough to correct without a person
	Why    string
}

// The reasons.
const (
	aSlip     = "spelled almost like a known value"
	sameWords = "the same words as a known value, but for slips, order or punctuation"
	someWords = "shares its rarest words with a known value"
)

// Suggester is for one goroutine.
type Suggester struct {
	*Ranker
	searcher   *searcher // nil until one word is looked up
	labels     []uint32
	slips      []slip
	typed, own []rune
}

// NewSuggester is for a sealed List.
func (l *List) NewSuggester() *Suggester { return &Suggester{Ranker: l.NewRanker()} }

// Suggest finds nothing under floor.
func (s *Suggester) Suggest(value string, floor float64) Suggestion {
	s.texts = fold.AppendWords(s.texts[:0], value)
	s.labels = s.labels[:0]
	s.typed = s.typed[:0]
	for i, word := range s.texts {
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

// mayBeASlip is false for a word that the list has as it is.
func (s *Suggester) mayBeASlip() bool {
	if len(s.texts) != 1 || len(s.typed) > longestWord || fold.IsNumber(s.texts[0]) {
		return false
	}
	_, isKnown := s.list.wordIDs[s.texts[0]]
	return !isKnown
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

// bySlips chooses among the values that are the fewest edits away, by which slips people make.
func (s *Suggester) bySlips() Suggestion {
	const leastGap, sureLength = 3, 8
	if s.searcher == nil {
		s.searcher = s.list.slips().newSearcher()
	}
	nearest, edits := s.searcher.nearest(s.typed)
	s.slips = s.slips[:0]
	for _, value := range nearest {
		s.own = s.list.appendSpelling(s.own[:0], value)
		// Whoever gets the first letter wrong, and more besides, has typed another word.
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
		Labels: s.labels,
		Score:  1 - float64(edits)/float64(best.length),
		Sure:   isAlone && best.cost <= adding && best.length >= sureLength,
		Why:    aSlip,
	}
}

func (s *Suggester) byWords() Suggestion {
	s.setWords()
	ranked := s.Rank()
	if len(ranked) == 0 || ranked[0].Score == 0 {
		return Suggestion{}
	}
	best := ranked[0]
	leads := func(other Ranked, share float32) bool {
		return best.Score > other.Score && best.Score-other.Score >= share*(1-other.Score)
	}
	found := Suggestion{Score: float64(best.Score), Sure: best.Score >= sureScore && !best.Adds, Why: someWords}
	for _, other := range ranked {
		if !leads(other, leastLead) && other.Score > 0 {
			s.addLabel(other.Value)
		}
		if s.list.labels[other.Value] != s.list.labels[best.Value] && !leads(other, sureLead) {
			found.Sure = false
		}
	}
	found.Labels = s.labels
	if best.Whole {
		s.own = s.list.appendSpelling(s.own[:0], best.Value)
		found.Score = max(found.Score, Likeness(s.typed, s.own, found.Score))
		found.Why = sameWords
	}
	return found
}
