package difference

const (
	// leastTypoLetters is the length of the shortest word in which one edit is taken for a typo.
	// Shorter words are too often one edit from another word: Iran and Iraq, east and west.
	leastTypoLetters = 5
	// leastSwapLetters is that length for two swapped letters, which seldom make another word.
	leastSwapLetters = 4
	// longestUnitSymbol is the length up to which a word after a number must be equal, as mg and kWh must.
	longestUnitSymbol = 3
	// leastInitials is the fewest words that are known by their initials. Two letters fit too many pairs of words.
	leastInitials = 3
	// longestSmallWord is the length of the words that initials may leave out, such as "of" and "and".
	longestSmallWord = 3
	// leastShortening is how many letters an abbreviation saves at least.
	leastShortening = 2
)
