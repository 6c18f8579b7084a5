package main

import (
	"math"
	"strconv"
)

// guessingFlags say what cleansing does with an unknown value.
type guessingFlags struct {
	Suggest     bool  `help:"Suggest the closest known value for an unknown one. A suggestion needs review."`
	AutoCorrect bool  `help:"Suggest, and make the surest suggestions Corrected."`
	MinScore    score `placeholder:"S" help:"The least score of a suggestion, up to 1 (default 0.4)."`
}

func (f guessingFlags) warnIfUnused() {
	if f.MinScore != 0 && !f.Suggest && !f.AutoCorrect {
		warn("--min-score does nothing without --suggest or --auto-correct")
	}
}

// score is the value of a flag that takes a score. It is 0 only if the flag is not given.
type score float64

func (s *score) UnmarshalText(text []byte) error {
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil || !(number >= 0 && number <= 1) {
		return usageError("it takes a number from 0 to 1, such as 0.8")
	}
	*s = score(max(number, math.SmallestNonzeroFloat32))
	return nil
}
