package linkage

const longestMeasured = 64

// ruler measures edit distances from one text, 64 characters at a time, as Myers and Hyyrö do.
type ruler struct {
	text      string
	positions [256]uint64
}

func (r *ruler) set(text string) {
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

func (r *ruler) distance(other string) int {
	rises, falls, free, before := ^uint64(0), uint64(0), uint64(0), uint64(0)
	edits, last := len(r.text), uint(len(r.text)-1)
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
