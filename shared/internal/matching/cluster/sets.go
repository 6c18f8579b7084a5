package cluster

// Sets are disjoint sets, each identified by its first member.
type Sets []uint32

// NewSets puts each of n things in a set of its own.
func NewSets(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = uint32(i)
	}
	return s
}

// Find returns the first member of a thing's set.
func (s Sets) Find(i uint32) uint32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

// Join merges two sets, given by their first members, and returns the first member of the result.
func (s Sets) Join(a, b uint32) uint32 {
	s[max(a, b)] = min(a, b)
	return min(a, b)
}

// Roots returns Find of each thing.
func (s Sets) Roots() []uint32 {
	for i := range s {
		s[i] = s.Find(uint32(i))
	}
	return s
}
