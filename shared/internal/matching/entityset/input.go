package entityset

import (
	"context"

	"dqs/shared/internal/parallel"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// input is the rows of a run.
type input struct {
	keys, cells text.Slab
	lines       []int32
	byKey       map[string]int32
	packed      []byte
}

// Add takes a row of the input, with the positions of its key and of the plan's columns.
func (r *Run) Add(row *table.Row, keyAt int, compared []int) error {
	in := &r.input
	key, err := checkKey(row.Value(keyAt))
	if err == nil && row.Kind(keyAt) == table.Broken {
		err = problem.Flawf("the key is a spreadsheet's error, %s", text.Quote(key))
	}
	if earlier, isRepeated := in.byKey[key]; err == nil && isRepeated {
		err = problem.Flawf("the key %s is also on line %d: each record needs one of its own",
			text.Quote(key), in.lines[earlier])
	}
	if err != nil {
		return table.BadFile(problem.BadKey, "line %d: %s", row.Line, err)
	}
	in.packed = in.packed[:0]
	for _, position := range compared {
		in.packed = appendCell(in.packed, row.Value(position), row.Kind(position))
	}
	if len(in.packed) > 2*text.MaxRowBytes {
		return table.RowTooLong(row.Line)
	}
	at := in.keys.Append(key)
	in.cells.Append(string(in.packed))
	in.byKey[in.keys.At(at)], in.lines = int32(at), append(in.lines, int32(row.Line))
	return nil
}

const notListed = -1

// rowsOf returns the row that has each member's key, or notListed.
func (in *input) rowsOf(ctx context.Context, members []store.Member) ([]int32, error) {
	rows := make([]int32, len(members))
	return rows, parallel.Each(ctx, len(members), func(_, start, end int) {
		for i := start; i < end; i++ {
			var isListed bool
			if rows[i], isListed = in.byKey[members[i].Key]; !isListed {
				rows[i] = notListed
			}
		}
	})
}
