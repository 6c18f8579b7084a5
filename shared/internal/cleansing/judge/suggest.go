package judge

import (
	"math"
	"strconv"
	"strings"

	"dqs/shared/internal/text"
)

// mostRecent bounds what a goroutine remembers of its slower answers.
const mostRecent = 50_000

func remember[K comparable, V any](recent map[K]V, key K, answer V) {
	if len(recent) == mostRecent {
		clear(recent)
	}
	recent[key] = answer
}

// suggest returns the verdict on an unknown value, or a better one.
func (j *Judge) suggest(unknown Verdict, value string) Verdict {
	if len(value) > 4*text.MaxUnits {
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
	return v
}

func (j *Judge) search(value string) Verdict {
	if j.suggester == nil {
		j.suggester = j.Domain.NewSuggester()
	}
	found := j.suggester.Suggest(j.Domain.Terms.Replace(value), j.options.Floor)
	names := make([]string, len(found.Labels))
	for i, label := range found.Labels {
		names[i] = j.Domain.Spelling(text.ID(label))
	}
	switch len(names) {
	case 0:
		return Verdict{Reason: notKnown}
	case 1:
		return j.guess(text.ID(found.Labels[0]), found.Score, j.options.AutoCorrect && j.suggester.IsSure(found), found.Difference.String())
	}
	return Verdict{Reason: "equally similar to several values: " + text.List(names)}
}

func (j *Judge) guess(leading text.ID, score float64, isSure bool, why string) Verdict {
	v := Verdict{Status: Suggested, Guessed: true, Leading: leading, Output: j.Domain.Spelling(leading), Confidence: Confidence(score), Reason: why}
	if isSure && j.options.AutoCorrect {
		v.Status = Corrected
	}
	return v
}

// Confidence writes a score with three decimals at most.
func Confidence(score float64) string {
	return strconv.FormatFloat(math.Floor(score*1000+1e-4)/1000, 'f', -1, 64)
}
