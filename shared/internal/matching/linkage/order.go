package linkage

import (
	"cmp"
	"hash/crc64"
	"slices"
)

// orderByContent sorts by a hash. The cells' own order would make every sample lean to one end of the alphabet.
func (c *collector) orderByContent(seed uint64) []record {
	type hashed struct {
		hash   uint64
		record record
		file   uint8
	}
	all, polynomial := make([]hashed, c.len()), crc64.MakeTable(crc64.ECMA)
	for a := range all {
		all[a] = hashed{seed, record(a), c.sources[a]}
		for i, keys := range c.keys {
			const oddMixer = 0x9e3779b97f4a7c15
			all[a].hash = crc64.Update(all[a].hash*oddMixer+1, polynomial, []byte(keys.Text(c.cells[i][a])))
		}
	}
	slices.SortFunc(all, func(a, b hashed) int {
		order := cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.hash, b.hash))
		for i := 0; order == 0 && i < len(c.keys); i++ {
			order = cmp.Compare(c.keys[i].Text(c.cells[i][a.record]), c.keys[i].Text(c.cells[i][b.record]))
		}
		return order
	})
	order := make([]record, len(all))
	for i, h := range all {
		order[i] = h.record
	}
	return order
}
