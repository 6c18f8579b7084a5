package similar

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"dqs/shared/internal/cleansing/difference"
)

// IsSure reports whether one of its suggestions may be applied without review.
func (s *Suggester) IsSure(found Suggestion) bool {
	if !found.mayBeSure() || found.Difference.Kind < difference.Typo {
		return found.mayBeSure()
	}
	c := s.list.calibration()
	return !slices.ContainsFunc(c.risksOf(found, false), func(r risk) bool { return r.evidence <= c.bars[r.sort] })
}

// mayBeSure applies the rules that hold in every list.
func (s Suggestion) mayBeSure() bool {
	switch d := s.Difference; {
	case len(s.Labels) != 1 || !s.isAlone:
		return false
	case d.Kind == difference.Typo && d.IsOneWord:
		return d.Typo.Letters >= loneWordLetters
	case d.Kind.MayBeHarmless():
		return s.Score >= leastSureScore
	}
	return s.Difference.Kind.IsSpelling()
}

// calibration is what a list's own values say about correcting into them.
type calibration struct {
	letters letterModel
	bars    map[riskSort]float64 // which the evidence must pass
}

// riskSort is a sort of difference that is harmless in some lists, and names another thing in others.
type riskSort struct {
	kind difference.Kind
	edit difference.Edit // if the kind is Typo
}

// risk is one such difference, with the evidence that it is harmless.
type risk struct {
	sort     riskSort
	evidence float64 // a typo's surprise, or else the suggestion's score
}

// risksOf returns the risks of a suggestion that has passed mayBeSure. isOwn says that the text that was looked up is
// one of the list's own values.
func (c calibration) risksOf(s Suggestion, isOwn bool) (risks []risk) {
	if typo := s.Difference.Typo; typo.Edit != difference.NoEdit {
		risks = append(risks, risk{riskSort{difference.Typo, typo.Edit}, c.letters.surprise(typo.Word, isOwn)})
	}
	if kind := s.Difference.Kind; kind.MayBeHarmless() {
		risks = append(risks, risk{riskSort{kind: kind}, s.Score})
	}
	return risks
}

// calibrate looks a sample of the list's own values up among the rest. Each stands in for a value that the list
// lacks, so whatever would be corrected is a mistake. The bars are set to let only a few of those through.
func (l *List) calibrate() calibration {
	c := calibration{letters: l.learnLetters(), bars: map[riskSort]float64{}}
	mistakes := map[riskSort][]float64{}
	suggester, sampled := l.NewSuggester(), min(len(l.labels), sampleSize)
	for i := range sampled {
		value := i * len(l.labels) / sampled
		suggester.ownLabel = l.labels[value]
		if s := suggester.Suggest(l.texts[value], 0); s.mayBeSure() {
			for _, r := range c.risksOf(s, true) {
				mistakes[r.sort] = append(mistakes[r.sort], r.evidence)
			}
		}
	}
	isTiny := l.answers() < leastAnswers
	for _, kind := range []difference.Kind{difference.WordOrder, difference.Abbreviation, difference.Addition} {
		if sort := (riskSort{kind: kind}); isTiny || 100*len(mistakes[sort]) > hopelessPercent*sampled {
			c.bars[sort] = math.Inf(1)
			delete(mistakes, sort)
		}
	}
	if isTiny { // another first letter often makes another word, as in typical and atypical
		sort := riskSort{difference.Typo, difference.AtStart}
		c.bars[sort] = math.Inf(1)
		delete(mistakes, sort)
	}
	c.setBars(mistakes, sampled*toleratedPercent/100)
	return c
}

// setBars gives each sort an equal share of the tolerated mistakes. One that needs less passes the rest on.
func (c calibration) setBars(mistakes map[riskSort][]float64, tolerated int) {
	sorts := slices.SortedFunc(maps.Keys(mistakes), func(a, b riskSort) int {
		return cmp.Or(len(mistakes[a])-len(mistakes[b]), cmp.Compare(a.kind, b.kind), cmp.Compare(a.edit, b.edit))
	})
	for i, sort := range sorts {
		evidence := slices.Sorted(slices.Values(mistakes[sort]))
		share := min(len(evidence), tolerated/(len(sorts)-i))
		if tolerated -= share; share < len(evidence) {
			c.bars[sort] = evidence[len(evidence)-1-share]
		}
	}
}

// answers counts the distinct labels, since a value's synonyms say nothing of how values differ.
func (l *List) answers() int { return len(slices.Compact(slices.Sorted(slices.Values(l.labels)))) }
