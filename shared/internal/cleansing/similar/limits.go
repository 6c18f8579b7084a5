package similar

// The numbers that decide what is suggested, corrected and grouped.
// The tests of accuracy that docs/performance.md describes show what a change of them does.

// DefaultFloor is the least score of a suggestion.
const DefaultFloor = 0.4

// GroupFloor is the least score, by default, of spellings that are taken for one value.
const GroupFloor = 0.7

// bestScore caps a suggestion's score, so that only known values have a confidence of 1.
const bestScore = 0.99

// A lead is the margin over the runner-up, as a share of the gap between the runner-up's score and a full score.
const (
	// leastLead is what a suggestion needs. With less, the values tie.
	leastLead = 0.125
	// sureLead is what a correction needs if more than the spelling differs.
	sureLead = 0.55
)

// A typo is corrected only in a word of some length. Package difference asks for five letters.
const (
	// loneWordLetters is the length that a one-word value needs, since no other word confirms the likeness. Iceland and
	// Ireland, and Gambia and Zambia, are too short.
	loneWordLetters = 8
	// unvouchedWordLetters is the length that discovery needs where no spelling is known to be right.
	unvouchedWordLetters = 8
)

// Calibration looks a domain's own values up among the rest, to see how often a missing value would be corrected.
const (
	// sampleSize measures a share of 1% to within about a quarter of itself.
	sampleSize = 2000
	// leastAnswers is the fewest values that can show added words to be safe.
	leastAnswers = 100
	// toleratedPercent of the sample may be corrected into another value.
	toleratedPercent = 1
	// hopelessPercent is where added words are allowed at no score, since they are how the values differ.
	hopelessPercent = 3
	// leastSureScore is the lowest that the bar for added words can be.
	leastSureScore = 0.7
)

// The letter model is smoothed as if each letter of an alphabet had followed each pair a tenth of a time.
const (
	unseenTriple = 0.1
	alphabetSize = 27
)

// Discovery takes how often a spelling occurs as evidence.
const (
	// commonCount is how many cells, or values for a word, show that a spelling is in use and so is no typo.
	commonCount = 3
	// dominance is how many times as often a spelling must occur for a rarer one to be taken for its typo.
	dominance = 5
	// loneWordDoubt multiplies the gap to a full score for two single words, since no other word confirms the match.
	loneWordDoubt = 1.6
	// strongDoubt does the same for two common spellings, and for an added number or word.
	strongDoubt = 2
	// linkageSlack lowers the floor inside a group: two typos of one value are twice as far from each other as from it.
	linkageSlack = 0.1
)

// The score of two values of several words.
const (
	// shorterSideWeight is the share of the overlap that is measured on the side which is accounted for less.
	shorterSideWeight = 0.7
	// clashPenalty is taken off for the weight of words that both sides lack.
	clashPenalty = 0.15
	// mostClash is the weight of such words from which two values are not alike at all.
	mostClash = 0.5
)

// How well one word stands for another, from 0 to 1.
const (
	asInitial    = 0.5
	asShortened  = 0.7 // a start, a contraction, the same stem, or two initials
	asAcronym    = 0.9 // three or more initials
	betweenKnown = 0.5 // the share of a typo's likeness that is left if both are words
)

// These bound the work for one query.
const (
	mostPostings = 3000
	longestWord  = 40 // that is searched for typos
)
