package text

import (
	"hash/maphash"
	"iter"
	"strings"
)

// ID names one spelling in a Set. IDs are dense and start at 1, so that they
// can index slices and 0 can mean none.
type ID uint32

// Set holds values, and finds them whatever their case. The ID of a value's
// first spelling also stands for the value.
type Set struct {
	spellings Slab
	first     []ID
	slots     []slot
	values    int
	seed      maphash.Seed
}

type slot struct {
	hash uint32
	id   ID
}

// NewSet returns an empty Set.
func NewSet() *Set {
	s := &Set{slots: make([]slot, 64), first: []ID{0}, seed: maphash.MakeSeed()}
	s.spellings.Append("")
	return s
}

// Add returns an ID whose Text is exactly spelling.
func (s *Set) Add(spelling string) ID {
	at, hash := s.probe(spelling)
	value := s.slots[at].id
	if value != 0 && s.Text(value) == spelling {
		return value
	}
	id := ID(s.spellings.Append(spelling))
	if value == 0 {
		value = id
		s.slots[at] = slot{hash, id}
		if s.values++; s.values*4 > len(s.slots)*3 {
			s.grow()
		}
	}
	s.first = AppendDoubling(s.first, value)
	return id
}

// Find returns the value that spelling is a spelling of, or 0. It is safe to
// call from several goroutines while nothing is added.
func (s *Set) Find(spelling string) ID {
	at, _ := s.probe(spelling)
	return s.slots[at].id
}

// Text returns a spelling, or "" for 0.
func (s *Set) Text(id ID) string { return s.spellings.At(int(id)) }

// Value returns the ID that stands for all spellings of id's value.
func (s *Set) Value(id ID) ID { return s.first[id] }

// Values yields the first spelling of each value.
func (s *Set) Values() iter.Seq[string] {
	return func(yield func(string) bool) {
		for id := ID(1); id < s.End(); id++ {
			if s.Value(id) == id && !yield(s.Text(id)) {
				return
			}
		}
	}
}

// End returns one more than the highest ID.
func (s *Set) End() ID { return ID(len(s.first)) }

// Len returns the number of distinct values.
func (s *Set) Len() int { return s.values }

func (s *Set) probe(spelling string) (at, hash uint32) {
	var buffer [128]byte
	hash = uint32(maphash.Bytes(s.seed, AppendKey(buffer[:0], spelling)))
	mask := uint32(len(s.slots) - 1)
	for at = hash & mask; s.slots[at].id != 0; at = (at + 1) & mask {
		if s.slots[at].hash != hash {
			continue
		}
		if known := s.Text(s.slots[at].id); known == spelling || strings.EqualFold(known, spelling) {
			break
		}
	}
	return at, hash
}

func (s *Set) grow() {
	old := s.slots
	s.slots = make([]slot, 2*len(old))
	mask := uint32(len(s.slots) - 1)
	for _, entry := range old {
		if entry.id == 0 {
			continue
		}
		at := entry.hash & mask
		for s.slots[at].id != 0 {
			at = (at + 1) & mask
		}
		s.slots[at] = entry
	}
}

// FindExactly looks up many spellings together, so that their memory accesses overlap. It gives 0 for any spelling that
// is not a value's first spelling, and occasionally also for a first spelling.
func (s *Set) FindExactly(spellings []string, ids []ID) {
	var buffer [128]byte
	for i, spelling := range spellings {
		ids[i] = ID(maphash.Bytes(s.seed, AppendKey(buffer[:0], spelling))) // only its hash so far
	}
	mask := uint32(len(s.slots) - 1)
	for i, hash := range ids {
		at := uint32(hash) & mask
		for s.slots[at].id != 0 && s.slots[at].hash != uint32(hash) {
			at = (at + 1) & mask
		}
		ids[i] = s.slots[at].id
	}
	for i, id := range ids {
		if s.Text(id) != spellings[i] {
			ids[i] = 0
		}
	}
}
