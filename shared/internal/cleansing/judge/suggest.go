package judge

import (
	"strings"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/placeholder"
)

// mostRecent bounds what a goroutine remembers of its slower answers.
const mostRecent = 50_000

// longestSuggested is the most bytes that a stored value can have. A longer cell gets no suggestion.
const longestSuggested = 4 * text.MaxUnits

func remember[K comparable, V any](recent map[K]V, key K, answer V) {
	if len(recent) == mostRecent {
		clear(recent)
	}
	recent[key] = answer
}

// suggest returns the verdict on an unknown value, or a better one.
func (j *Judge) suggest(unknown Verdict, value string) Verdict {
	if len(value) > longestSuggested || placeholder.IsWord(value) {
		return unknown
	}
	v, isRecent := j.recent[value]
	if !isRecent {
		v = j.search(value)
		remember(j.recent, strings.Clone(value), v)
	}
	if v.Leading == 0 {
		unknown.Reason = v.Reason
		return unknown
	}
	v.unknown, v.original = unknown.unknown, unknown.original
	return v
}

func (j *Judge) getSuggester() *similar.Suggester {
	if j.suggester == nil {
		j.suggester = j.Domain.NewSuggester()
	}
	return j.suggester
}

func (j *Judge) search(value string) Verdict {
	if value = j.Domain.WithTerms(value); len(value) > longestSuggested {
		return Verdict{Reason: notKnown}
	}
	found := j.getSuggester().Suggest(value, j.options.Floor)
	names := make([]string, len(found.Labels))
	for i, label := range found.Labels {
		names[i] = j.Domain.Spelling(text.ID(label))
	}
	switch len(names) {
	case 0:
		return Verdict{Reason: notKnown}
	case 1:
		isSure := j.options.AutoCorrect && j.suggester.IsSure(found) && !j.mayBeUnwanted(value)
		return j.guess(text.ID(found.Labels[0]), found.Score, isSure, found.Difference.String())
	}
	return Verdict{Reason: "equally similar to several values: " + text.List(names)}
}

// mayBeUnwanted reports whether a value could as well be another spelling of one that a steward has turned down.
func (j *Judge) mayBeUnwanted(value string) bool {
	if j.unwanted == nil {
		j.unwanted = j.Domain.NewUnwantedSuggester()
	}
	found := j.unwanted.Suggest(value, 0)
	return len(found.Labels) > 0 && found.Difference.Kind.IsSpelling()
}

func (j *Judge) guess(leading text.ID, score float64, isSure bool, why string) Verdict {
	v := Verdict{
		Status: Suggested, Guessed: true, Leading: leading, Output: j.Domain.Spelling(leading),
		Confidence: Confidence(score), Reason: why,
	}
	if isSure && j.options.AutoCorrect {
		v.Status = Corrected
	}
	return v
}
