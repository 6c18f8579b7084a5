package linkage

import (
	"context"
	"encoding/binary"
	"slices"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
)

// record stands for all the rows of one file that are alike in every column.
type record = compare.Record

// rows knows each row's record.
type rows struct {
	files   int
	ofRow   []record
	sources []uint8 // by record: its file, from 0

	byKey  map[string]record // only while rows are added
	packed []byte
}

func newRows(files int) *rows { return &rows{files: files, byKey: map[string]record{}} }

// add takes a number for each cell, and reports whether no row has had those before.
func (r *rows) add(file int, values []uint32) (isNew bool) {
	r.packed = pack(r.packed[:0], file, values)
	found, isKnown := r.byKey[string(r.packed)]
	if !isKnown {
		found = record(len(r.sources))
		r.byKey[string(r.packed)] = found
		r.sources = append(r.sources, uint8(file))
	}
	r.ofRow = append(r.ofRow, found)
	return !isKnown
}

func pack(packed []byte, file int, values []uint32) []byte {
	packed = append(packed, byte(file))
	for _, v := range values {
		packed = binary.LittleEndian.AppendUint32(packed, v)
	}
	return packed
}

// addByColumn numbers the cells of several columns at once, and then adds each row of the first file.
func (r *rows) addByColumn(
	ctx context.Context, rows, columns int,
	number func(row Row, column int) uint32, add func(file int, values []uint32),
) error {
	byColumn := make([][]uint32, columns)
	err := parallel.Each(ctx, columns, func(_, start, end int) {
		for column := start; column < end; column++ {
			byColumn[column] = make([]uint32, rows)
			for row := range byColumn[column] {
				byColumn[column][row] = number(Row(row), column)
			}
		}
	})
	if err != nil {
		return err
	}
	r.byKey = make(map[string]record, rows)
	values := make([]uint32, columns)
	for row := range rows {
		for column := range values {
			values[column] = byColumn[column][row]
		}
		add(0, values)
	}
	return nil
}

// len counts the records.
func (r *rows) len() int { return len(r.sources) }

// mayPair reports whether two records may be paired. With two files, they must come from different files.
func (r *rows) mayPair(a, b record) bool { return r.files == 1 || r.sources[a] != r.sources[b] }

// renumber gives the records new numbers. order lists their current numbers in the new order, and must keep the first
// file's records first.
func (r *rows) renumber(order []record) {
	renumbered := make([]record, len(order))
	for a, was := range order {
		renumbered[was] = record(a)
	}
	for row, was := range r.ofRow {
		r.ofRow[row] = renumbered[was]
	}
	r.byKey = nil
}

// emptyTable returns a table of these records that has no columns yet.
func (r *rows) emptyTable() *compare.Table {
	t := &compare.Table{FirstFile: -1, Rows: make([]int32, r.len())}
	if r.files > 1 {
		t.FirstFile, _ = slices.BinarySearch(r.sources, 1)
	}
	for _, a := range r.ofRow {
		t.Rows[a]++
	}
	return t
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
