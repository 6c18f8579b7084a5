package linkage

import (
	"cmp"
	"context"
	"hash/crc64"
	"slices"

	"dqs/shared/internal/parallel"
)

// orderByContent sorts by a hash. The cells' own order would make every sample lean to one end of the alphabet.
func (c *collector) orderByContent(ctx context.Context, seed uint64) ([]record, error) {
	type hashed struct {
		hash   uint64
		record record
		file   uint8
	}
	all, polynomial := make([]hashed, c.len()), crc64.MakeTable(crc64.ECMA)
	err := parallel.Each(ctx, len(all), func(_, start, end int) {
		for a := start; a < end; a++ {
			all[a] = hashed{seed, record(a), c.sources[a]}
			for _, column := range c.columns {
				const oddMixer = 0x9e3779b97f4a7c15
				all[a].hash = crc64.Update(all[a].hash*oddMixer+1, polynomial,
					[]byte(column.keys.Text(column.cells[a])))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b hashed) int {
		if a.file != b.file {
			return cmp.Compare(a.file, b.file)
		}
		order := cmp.Compare(a.hash, b.hash)
		for i := 0; order == 0 && i < len(c.columns); i++ {
			keys, cells := c.columns[i].keys, c.columns[i].cells
			order = cmp.Compare(keys.Text(cells[a.record]), keys.Text(cells[b.record]))
		}
		return order
	})
	order := make([]record, len(all))
	for i, h := range all {
		order[i] = h.record
	}
	return order, nil
}
