package model

import "dqs/shared/internal/matching/compare"

// The numbers of the model. The tests of accuracy that docs/performance.md describes show what a change of them does.

// defaultM is how two rows of one thing are assumed to agree in a column, before anything is learned.
var defaultM = shares{
	compare.Equal:          0.68,
	compare.Almost:         0.13,
	compare.Similar:        0.05,
	compare.Partly:         0.04,
	compare.Slightly:       0.02,
	compare.Different:      0.025,
	compare.Shortened:      0.025,
	compare.Swapped:        0.01,
	compare.MistypedNumber: 0.02,
	compare.OtherNumber:    0.001, // which is -10 bits
	compare.OtherDate:      0.001,
	compare.OtherSuffix:    0.000001, // no typo makes Sr of Jr, so this one is never learned
}

// It takes this much to learn from a file.
const (
	leastRecords = 50
	leastMatches = 20
	leastColumns = 2
	// leastMistyped is how many matches must show a typo in a column's numbers before one counts for a match.
	leastMistyped = 10
)

// These bound what is learned for m.
const (
	// defaultWorth is how many matches the defaults count for.
	defaultWorth = 20
	// lookalikeShare is the most that pairs which only resemble each other count for, as a part of the clear matches.
	lookalikeShare = 0.2
	// leastVariety is how many values a column needs to make a match clear, as a part of the most that any has.
	leastVariety = 0.1
	// leastDifferent allows for the matches that were missed because they differ, and so were never counted.
	leastDifferent = 0.01
	// mostDiffering keeps a match from coming to mean a pair that agrees in some columns alone.
	mostDiffering = 0.2
	// mostOtherDate keeps another date evidence against a match, as mostDiffering does another number.
	// It is higher, since a date is so often a guess or the day of entry.
	mostOtherDate = 0.5
)

// These say when columns depend on each other.
const (
	// oftenAgrees is the share of different things above which a column follows another.
	oftenAgrees = 0.4
	// leastTwoThings is the fewest pairs that can show it. A few can do little harm: see spareBits.
	leastTwoThings = 2
	// differTogether is the share of their differences that two columns must have in common.
	differTogether = 0.5
	// differsAlone is the share of the pairs in which a single column must differ. Errors are never so frequent.
	differsAlone = 0.8
	// leastNumbered is the share of the pairs with another number or suffix from which those are no errors.
	leastNumbered = 0.1
	// leastDifferingPart is how much the differing columns must tell, as a part of what the agreeing ones tell.
	leastDifferingPart = 1.0 / 3
	// leastTellingBits leaves out columns that are nearly constant.
	leastTellingBits = 1
	// leastMeanWords tells names and addresses from columns of numbers.
	leastMeanWords = 0.9
)

// These are for files that are too small to show how rare something is.
const (
	// imaginedRecords is the size of file in which a long value is taken to be unique.
	imaginedRecords = 1000
	// imaginedPairs is the least number of pairs among which a level that was never seen would occur once.
	imaginedPairs = 10_000
	// unlikePairs join the random ones, so that a tiny file's duplicates do not pass for chance.
	unlikePairs = 300
	// recordsPerMatch is the first guess at how common duplicates are.
	recordsPerMatch = 10
	// unlearnedMatches is how many are expected at least where too few were found to learn from.
	unlearnedMatches = 5
	// leastChanceLeft is the part of chance agreement that is left after the matches are taken out of it.
	leastChanceLeft = 0.1
)

// These bound the work of learning.
const (
	emRounds       = 10
	mostSampled    = 100_000
	randomPicks    = 1000
	randomPartners = 100
	sharingPicks   = 3000
)
