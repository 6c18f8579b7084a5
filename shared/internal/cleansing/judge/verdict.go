package judge

import (
	"math"
	"strconv"

	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
)

// Status is ordered from best to worst.
type Status uint8

// The statuses.
const (
	Correct Status = iota
	Corrected
	New
	Suggested
	Invalid
	Statuses // how many there are
)

func (s Status) String() string {
	return [Statuses]string{"Correct", "Corrected", "New", "Suggested", "Invalid"}[s]
}

// Verdict is what cleansing says of a cell.
type Verdict struct {
	Status      Status
	Guessed     bool    // Leading comes from a suggestion
	IsBlank     bool    // the cell is blank, or leads to no value
	IsDismissed bool    // the cell is unknown, and is to get no suggestion
	Leading     text.ID // the domain's value that the cell stands for, or 0

	Output, Confidence, Reason string

	// unknown is the value to ask a steward about: the cell as the domain would store it, if the domain lacks it.
	unknown string
	// original is the cell's own text, if rules or terms rewrote it to give unknown.
	original string
}

// Unknown returns the text under which a cell belongs among the new values, or "" if it does not.
func (v Verdict) Unknown() string { return v.unknown }

// Seen returns the cell as it is counted among the new values. isValue is false if the cell is not
// a new value or could not be stored.
func (v Verdict) Seen() (seen tally.Counted, isValue bool) {
	if v.unknown == "" || text.Check(v.unknown) != nil {
		return seen, false
	}
	seen.Text, seen.Count = fold.SingleSpaced(v.unknown), 1
	if v.Status == Corrected {
		seen.Corrected = 1
	}
	if v.Guessed {
		seen.Suggestion, seen.Confidence = v.Output, v.Confidence
	}
	if text.Check(v.original) == nil {
		seen.Original = v.original
	}
	return seen, true
}

// isKnown reports whether the cell stands for a leading value, and not by a guess.
func (v Verdict) isKnown() bool { return v.Leading != 0 && !v.Guessed }

func invalid(cell, reason string) Verdict {
	return Verdict{Status: Invalid, Output: cell, Confidence: "1", Reason: reason}
}

// Confidence writes a score with three decimals at most.
func Confidence(score float64) string {
	return strconv.FormatFloat(math.Floor(score*1000+1e-4)/1000, 'f', -1, 64)
}
