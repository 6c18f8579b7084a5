package text

import (
	"slices"
	"strings"
)

// Slab is a list of strings packed into large blocks, which costs 8 bytes a
// string and gives the garbage collector next to nothing to scan.
type Slab struct {
	full    []string
	current strings.Builder
	spans   []span
}

// span packs a block's number (22 bits), an offset (20) and a length (22).
type span uint64

const (
	offsetBits = 20
	lengthBits = 22
	blockSize  = 1 << offsetBits
)

// Append adds s, which must be shorter than 4 MiB, and returns its position.
func (l *Slab) Append(s string) int {
	if l.current.Len()+len(s) >= blockSize {
		l.full = append(l.full, l.current.String())
		l.current = strings.Builder{}
		l.current.Grow(blockSize)
	}
	l.spans = AppendDoubling(l.spans,
		span(len(l.full))<<(offsetBits+lengthBits)|span(l.current.Len())<<lengthBits|span(len(s)))
	l.current.WriteString(s)
	return len(l.spans) - 1
}

// At returns the string at position i.
func (l *Slab) At(i int) string {
	s := l.spans[i]
	block := l.current.String()
	if number := int(s >> (offsetBits + lengthBits)); number < len(l.full) {
		block = l.full[number]
	}
	offset := s >> lengthBits & (blockSize - 1)
	return block[offset : offset+s&(1<<lengthBits-1)]
}

// Len returns the number of strings.
func (l *Slab) Len() int { return len(l.spans) }

// AppendDoubling is append for a list that usually grows long. The built-in append grows a list by a quarter at a time,
// and so copies it five times over. Past a million items, the spare capacity would cost more than the copying.
func AppendDoubling[T any](list []T, item T) []T {
	const mostDoubled = 1 << 20
	if len(list) == cap(list) && len(list) < mostDoubled {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}
