package linkage

import "dqs/shared/internal/text"

// records have their cells as words, to be compared as loosely as people do.
type records struct {
	*rows
	columns    []*column
	vocabulary *vocabulary
}

func newRecords(of *rows, columns int) *records {
	r := &records{rows: of, vocabulary: newVocabulary()}
	for range columns {
		r.columns = append(r.columns, newColumn())
	}
	return r
}

// appendValues appends a number for each of a row's cells.
func (r *records) appendValues(values []value, cells []string) []value {
	for i, c := range r.columns {
		values = append(values, c.valueOf(cells[i], r.vocabulary))
	}
	return values
}

// keep takes the next record's values.
func (r *records) keep(values []value) {
	for i, c := range r.columns {
		c.cells = append(c.cells, values[i])
	}
}

func (r *records) seal() {
	for _, c := range r.columns {
		c.count(r.vocabulary)
	}
}

func (r *records) word(id text.ID) string { return r.vocabulary.words.Text(id) }
