package linkage

// The least scores by default.
const (
	// defaultMinScore makes a pair a match if it is more likely one than not.
	defaultMinScore = 50
	// looseMinScore is a resemblance, and no probability.
	looseMinScore = 30
	// looseOneToOneScore can be lower, since each row takes only its best partner.
	looseOneToOneScore = 25
)

const (
	// leeway is the part of the least score that two clusters need on average.
	// Rows with blanks say little of each other, and must not keep their cluster from growing.
	leeway = 0.7
	// witnesses is how many rows speak for a cluster. With half as many, large clusters depended on the seed.
	witnesses = 16
	// veto is taken off the affinity of a pair whose cells speak against a match.
	// So a bare address does not join two flats, nor a blank first name a couple.
	veto = 50
	// plausibleBits is the weight under which a pair is not looked at again once the model is refined.
	plausibleBits = -12
	// leastFreeTextWords is how many words a column's cells have on average if they are free text.
	leastFreeTextWords = 3
)
