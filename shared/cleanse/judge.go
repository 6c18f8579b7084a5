package cleanse

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"dqs/shared/internal/similar"
	"dqs/shared/internal/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/internal/typed"
	"dqs/shared/kb"
)

// status is ordered from best to worst.
type status uint8

const (
	correct status = iota
	corrected
	unknown
	suggested
	invalid
	statuses
)

var statusNames = [statuses]string{"Correct", "Corrected", "New", "Suggested", "Invalid"}

type verdict struct {
	status                     status
	output, confidence, reason string
}

// judge is one run's use of a domain: how its file writes numbers and dates,
// and what it has met so far.
type judge struct {
	domain   *snapshot.Domain
	checker  *typed.Checker
	typed    bool
	searcher *similar.Searcher  // nil unless suggestions are wanted
	recent   map[string]verdict // suggestions, since unknown values repeat
	unknown  *tally             // nil unless new values are wanted
}

func newJudge(domain *snapshot.Domain, request Request) (*judge, error) {
	notation := typed.Notation{DateOrder: request.Input.DateOrder, DecimalMark: request.Input.DecimalMark}
	checker, err := typed.NewChecker(domain.Definition, notation)
	if err != nil {
		return nil, err
	}
	j := &judge{domain: domain, checker: checker, typed: domain.Definition.DataType != kb.String}
	if request.Suggest {
		j.searcher = domain.NewSearcher()
		j.recent = map[string]verdict{}
	}
	if request.NewValues != nil {
		j.unknown = newTally()
	}
	return j, nil
}

// verdictOn gives the verdict on a cell. isNumber marks one with a decimal point.
func (j *judge) verdictOn(cell string, isNumber bool) verdict {
	value := text.Normalize(cell)
	found := j.domain.Find(value)
	if !found.Exists() && text.HasInvisibleEnd(value) { // with which an earlier release may have stored it
		value = text.Clean(value)
		found = j.domain.Find(value)
	}
	if value == "" {
		return verdict{correct, cell, "1", "blank"}
	}
	if j.typed && found.Type == kb.Correct { // Error values and synonyms are free text
		if isNumber {
			value = j.checker.Respell(value)
		}
		canonical, err := j.checker.Canonical(value)
		switch {
		case err == nil:
			value, found = canonical, j.domain.Find(canonical)
		case !found.Exists() || !errors.Is(err, typed.ErrAmbiguous):
			return verdict{invalid, cell, "1", err.Error()}
		}
	}
	switch {
	case !found.Exists():
		return j.verdictOnUnknown(cell, value)
	case found.Leader != 0:
		return verdict{corrected, j.domain.Text(found.Leader), "1", "a synonym"}
	case found.Type == kb.Error:
		return verdict{invalid, cell, "1", "an Error value of the domain"}
	case found.Type == kb.Invalid:
		return verdict{invalid, cell, "1", "an Invalid value of the domain"}
	case j.domain.Text(found.Spelling) != cell:
		return verdict{corrected, j.domain.Text(found.Spelling), "1", "another spelling"}
	}
	return verdict{correct, cell, "1", "a Correct value"}
}

func (j *judge) verdictOnUnknown(cell, value string) verdict {
	if err := j.checker.CheckRules(value); err != nil {
		return verdict{invalid, cell, "1", err.Error()}
	}
	v := verdict{unknown, cell, "0", "not in the domain"}
	if j.searcher != nil && len(value) <= 4*text.MaxUnits {
		if v = j.suggest(value); v.status == unknown {
			v.output = cell
		}
	}
	if j.unknown != nil && text.Check(value) == nil {
		j.unknown.count(snapshot.SingleSpaced(value), v)
	}
	return v
}

func (j *judge) suggest(value string) verdict {
	const mostRecent = 100_000
	v, cached := j.recent[value]
	if cached {
		return v
	}
	switch match := j.searcher.Closest(text.Key(value)); {
	case match.Tied:
		v = verdict{unknown, "", "0", "equally similar to several values"}
	case match.Similarity == 0:
		v = verdict{unknown, "", "0", "not in the domain"}
	default:
		confidence := strconv.FormatFloat(math.Floor(match.Similarity*1000+1e-9)/1000, 'f', -1, 64)
		v = verdict{suggested, j.domain.Labelled(match.Label), confidence, "similar to a known value"}
	}
	if len(j.recent) == mostRecent {
		clear(j.recent)
	}
	j.recent[strings.Clone(value)] = v
	return v
}
