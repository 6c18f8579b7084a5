package compare

// LongestMeasured is the most bytes that a Ruler's own text can have.
const LongestMeasured = 64

// Ruler measures edit distances with the bit-parallel method of Myers and Hyyrö. An edit inserts, deletes or
// replaces a byte, or swaps two neighbours. The zero value is ready, and is for one goroutine.
type Ruler struct {
	text      string
	positions [256]uint64 // by byte: a bit for each place where text has it
}

// Distance is quickest while text stays the same.
func (r *Ruler) Distance(text, other string) int {
	if text == "" {
		return len(other)
	}
	r.set(text)
	// Each bit says how a cell of the usual table differs from the one above it, or from the one to its left.
	rises, falls, free, before := ^uint64(0), uint64(0), uint64(0), uint64(0)
	edits, last := len(text), uint(len(text)-1)
	for i := range len(other) {
		equal := r.positions[other[i]]
		free = (^free&equal)<<1&before | ((equal&rises + rises) ^ rises) | equal | falls
		grows, shrinks := falls|^(free|rises), free&rises
		edits += int(grows>>last&1) - int(shrinks>>last&1)
		grows = grows<<1 | 1
		rises, falls, before = shrinks<<1|^(free|grows), free&grows, equal
	}
	return edits
}

func (r *Ruler) set(text string) {
	if text == r.text {
		return
	}
	for i := range len(r.text) {
		r.positions[r.text[i]] = 0
	}
	for i := range len(text) {
		r.positions[text[i]] |= 1 << i
	}
	r.text = text
}
