package compare

// The likeness of two cells is from 0 to 1. These are the least for each Level.
const (
	almostLikeness   = 0.9
	similarLikeness  = 0.75
	partlyLikeness   = 0.55
	slightlyLikeness = 0.35
)

const (
	// looseWordShare is what a word counts for if it is paired only as a typo, an initial or an abbreviation.
	looseWordShare = 0.8
	// leastTypoLetters is the length from which one edit is a typo. Below it lie Tim and Tom.
	leastTypoLetters = 4
	// leastShortening is how many letters an abbreviation saves at least, so that mg does not stand for mcg.
	leastShortening = 2
	// longestShortWord is the length of a letter or a unit that tells things apart, as in 7A and 16 GB.
	longestShortWord = 2
	// leastCodeLength is the length from which a number is an identifier, such as a postcode.
	// Shorter ones are house numbers, years and sizes, where the next number is another thing.
	leastCodeLength = 5
	// leastPhoneDigits is the length from which the spaces and dashes between digits are only layout.
	leastPhoneDigits = 7
	// longestCountryCode is in digits.
	longestCountryCode = 3
)

// Two columns are taken to repeat each other if this share of a sample of rows has the same value in both.
const mostRepeated, swapSample = 0.05, 1000

// These bound the work for one pair of cells.
const (
	mostWords      = 64 // the rest of a cell counts as its last word
	mostLoosePairs = 100
	longestTypo    = 32
)

// These are for the conflicts in a cluster.
const (
	// leastAgreeingBesidePhone is how many columns must agree for a second phone number to be no conflict.
	// People have several numbers. But with only a name beside it, another number may well be a namesake's.
	leastAgreeingBesidePhone = 4
	// mostRefereed is the most other values in a cluster against which each value is checked for a conflict.
	mostRefereed = 100
)
