package linkage

import "encoding/binary"

// record stands for all the rows of one file that are alike in every column.
type record = uint32

// rows knows each row's record.
type rows struct {
	files   int
	ofRow   []record
	sources []uint8 // by record: its file, from 0

	byKey map[string]record // only while rows are added
	key   []byte
}

func newRows(files int) *rows { return &rows{files: files, byKey: map[string]record{}} }

// add takes a number for each cell, and reports whether no row has had those before.
func (r *rows) add(file int, values []value) (isNew bool) {
	r.key = append(r.key[:0], byte(file))
	for _, v := range values {
		r.key = binary.LittleEndian.AppendUint32(r.key, v)
	}
	found, isKnown := r.byKey[string(r.key)]
	if !isKnown {
		found = record(len(r.sources))
		r.byKey[string(r.key)] = found
		r.sources = append(r.sources, uint8(file))
	}
	r.ofRow = append(r.ofRow, found)
	return !isKnown
}

// len counts the records.
func (r *rows) len() int { return len(r.sources) }

// mayPair is false within one of two files.
func (r *rows) mayPair(a, b record) bool { return r.files == 1 || r.sources[a] != r.sources[b] }

// allPairs counts those that mayPair.
func (r *rows) allPairs() float64 {
	n, second := float64(r.len()), 0.0
	if r.files == 1 {
		return n * (n - 1) / 2
	}
	for _, source := range r.sources {
		second += float64(source)
	}
	return (n - second) * second
}

// Row is a position among the rows of both files, from 0.
type Row = uint32

// groups are numbers under a key, kept end to end.
type groups struct {
	starts  []uint32 // by key, and one more
	members []uint32
}

// groupBy puts each position of keys under its key, in order.
func groupBy(keys []uint32, end int) groups {
	g := groups{starts: make([]uint32, end+2), members: make([]uint32, len(keys))}
	for _, key := range keys {
		g.starts[key+2]++
	}
	for key := 2; key < len(g.starts); key++ {
		g.starts[key] += g.starts[key-1]
	}
	for position, key := range keys {
		g.members[g.starts[key+1]] = uint32(position)
		g.starts[key+1]++
	}
	return g
}

func (g groups) of(key uint32) []uint32 { return g.members[g.starts[key]:g.starts[key+1]] }
