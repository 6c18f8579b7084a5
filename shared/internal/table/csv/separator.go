package csv

import (
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/textfile"
)

const separators = ",;\t|"

// trial is the top of a file as one separator splits it.
type trial struct {
	delimiter byte
	rows      []triedRow // without the blank ones
	header    int        // in rows, or -1
}

type triedRow struct {
	table.Row
	spaced bool // a space follows a separator
}

func try(in textfile.Input, delimiter byte, options table.Options) trial {
	in.AtEnd = true // a trial reads no further
	rows := newScanner(&in, delimiter, options)
	result := trial{delimiter: delimiter}
	for left := table.HeaderWindow; left > 0; left -= min(len(result.rows), 1) {
		var row table.Row
		if rows.Next(&row) != nil {
			break
		}
		if row.Width() > 0 {
			result.rows = append(result.rows, triedRow{Row: row, spaced: rows.seen.spaced > 0})
		}
	}
	return result
}

func chooseSeparator(trials []trial, options table.Options) (trial, error) {
	switch {
	case options.Positional():
		return splittingRows(trials, options)
	case options.Guessing():
		return slices.MaxFunc(trials, func(a, b trial) int { return a.regularity() - b.regularity() }), nil
	}
	return yieldingHeader(trials, options.Wanted), nil
}

// regularity counts the rows that split into the most frequent number of cells,
// and is 0 unless they are most of the rows.
func (t trial) regularity() (most int) {
	byCells := map[int]int{}
	for _, row := range t.rows {
		if cells := len(row.Cells); cells > 1 {
			byCells[cells]++
			most = max(most, byCells[cells])
		}
	}
	if 2*most <= len(t.rows) {
		return 0
	}
	return most
}

// yieldingHeader picks the separator that finds the header first, and with the
// most columns. A lone cell gives way to a wider header right below it: it is a
// title. If none finds a header, the widest split makes the best message.
func yieldingHeader(trials []trial, wanted []string) trial {
	var best candidate
	for _, t := range trials {
		for t.header = range t.rows {
			c := candidate{t}
			if table.FindAny(c.row().Cells, wanted) >= 0 && (best.rows == nil || c.beats(best)) {
				best = c
			}
		}
	}
	if best.rows != nil {
		return best.trial
	}
	widest := slices.MaxFunc(trials, func(a, b trial) int { return a.width() - b.width() })
	widest.header = -1
	return widest
}

func (t trial) width() (widest int) {
	for _, row := range t.rows {
		widest = max(widest, row.Width())
	}
	return widest
}

// candidate is a trial whose header has a wanted column.
type candidate struct{ trial }

func (c candidate) row() *table.Row { return &c.rows[c.header].Row }

// lineAt returns the line of the row that many below the header, or 0.
func (c candidate) lineAt(offset int) int {
	if at := c.header + offset; at >= 0 && at < len(c.rows) {
		return c.rows[at].Line
	}
	return 0
}

func (c candidate) beats(other candidate) bool {
	ours, theirs := c.row(), other.row()
	switch {
	case ours.Line == theirs.Line:
		return len(ours.Cells) > len(theirs.Cells)
	case ours.Line < theirs.Line:
		isItsTitle := ours.Width() == 1 && c.lineAt(1) == theirs.Line
		return !isItsTitle
	}
	return theirs.Width() == 1 && ours.Width() > 1 && c.lineAt(-1) == theirs.Line
}

// splittingRows finds the separator where no column name can confirm it, and
// so accepts only an answer that has no rival.
func splittingRows(trials []trial, options table.Options) (trial, error) {
	var found, even []trial
	for _, t := range trials {
		if len(t.rows) == 0 {
			continue
		}
		if len(table.Find(t.rows[0].Cells, table.MessageColumn)) > 0 {
			return t, nil
		}
		if slices.ContainsFunc(t.rows, func(row triedRow) bool { return len(row.Cells) > 1 }) {
			found = append(found, t)
		}
		if t.splitsEvenly(options) {
			even = append(even, t)
		}
	}
	usual := trials[0]
	if isGiven := len(trials) == 1 || usual.delimiter == '\t'; isGiven || len(found) == 0 {
		return usual, nil
	}
	if len(even) == 1 {
		found = even
	}
	mayBeDecimal := found[0].delimiter == ',' && options.DecimalComma
	mayBeOneColumn := len(even) == 0 && !options.Wide && !options.HasColumns
	switch {
	case len(found) > 1:
		return trial{}, table.BadFile(problem.UnclearSeparator,
			"the separator could be %q or %q: %s", found[0].delimiter, found[1].delimiter, problem.SetDelimiter)
	case mayBeDecimal || mayBeOneColumn:
		return trial{}, table.BadFile(problem.UnclearSeparator,
			`%q could be the separator or a part of the values: %s to it, or to one that the file does not have, `+
				`such as "tab"`, found[0].delimiter, problem.SetDelimiter)
	}
	return found[0], nil
}

// splitsEvenly reports whether the separator gives a regular table of several columns. If there is a header, only the
// header is checked, since a wide file's rows are ragged.
func (t trial) splitsEvenly(options table.Options) bool {
	columns := len(t.rows[0].Cells)
	ragged := slices.ContainsFunc(t.rows, func(row triedRow) bool {
		return len(row.Cells) != columns && !table.IsCount(&row.Row)
	})
	return columns > 1 && (!options.NoHeader || !ragged)
}
