package judge

import (
	"math"
	"strconv"

	"dqs/shared/internal/text"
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

	// unknown is what a steward should be asked about: the cell as the domain would store it, if that lacks it.
	unknown string
}

// Unknown returns the text under which a cell belongs among the new values, or "" if it does not.
func (v Verdict) Unknown() string { return v.unknown }

// isKnown reports whether the cell stands for a leading value, and not by a guess.
func (v Verdict) isKnown() bool { return v.Leading != 0 && !v.Guessed }

func invalid(cell, reason string) Verdict {
	return Verdict{Status: Invalid, Output: cell, Confidence: "1", Reason: reason}
}

// Confidence writes a score with three decimals at most.
func Confidence(score float64) string {
	return strconv.FormatFloat(math.Floor(score*1000+1e-4)/1000, 'f', -1, 64)
}
