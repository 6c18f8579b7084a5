// Package results reads the columns that cleansing has added to a file, be it ours or that of Microsoft's DQS.
package results

import (
	"slices"
	"strings"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// The endings of the columns' names. DQS has a column for the source, where our output has the plain column.
const (
	sourceEnding     = "_Source"
	outputEnding     = "_Output"
	statusEnding     = "_Status"
	confidenceEnding = "_Confidence"
	reasonEnding     = "_Reason"
)

// Columns are the positions of one cleansed column's results.
type Columns struct {
	Source, Output, Status int
	Confidence             int // -1 if the file has none
	// IsOurs says that the source is the plain column, as in our own output.
	IsOurs bool
}

// All returns every position, and perhaps -1.
func (c Columns) All() []int { return []int{c.Source, c.Output, c.Status, c.Confidence} }

// LookingFor returns the options with which the header of such a file is found.
func LookingFor(options table.Options, names ...string) table.Options {
	options.Wanted, options.Known = nil, nil
	for _, name := range names {
		options.Wanted = append(options.Wanted, name+statusEnding)
		options.Known = append(options.Known, name+sourceEnding, name+outputEnding, name+confidenceEnding)
	}
	return options
}

// Find returns the result columns for a name, or a Problem that lists the columns that the file has.
func Find(rows *table.Table, name string) (Columns, error) {
	has := func(heading string) bool { return len(table.Find(rows.Header, heading)) > 0 }
	headings := []string{name + sourceEnding, name + outputEnding, name + statusEnding}
	hasBoth := has(headings[0]) && has(name)
	if has(name) && (!hasBoth || isOurOutput(rows.Header, name)) {
		headings[0] = name
	}
	if hasBoth {
		rows.Warn(problem.Say("there are both %s and %s, and %s is read as the source: "+
			"if that is wrong, rename that column",
			text.Quote(name), text.Quote(name+sourceEnding), text.Quote(headings[0])))
	}
	if has(name + confidenceEnding) {
		headings = append(headings, name+confidenceEnding)
	}
	positions, err := rows.Pick(headings)
	if err != nil {
		return Columns{}, err
	}
	return Columns{positions[0], positions[1], positions[2], append(positions, -1)[3], headings[0] == name}, nil
}

// isOurOutput reports whether the results have the columns that we write, in our order.
// A column NAME_Source is then one of the user's own.
func isOurOutput(header []string, name string) bool {
	ours := []string{name + outputEnding, name + statusEnding, name + confidenceEnding, name + reasonEnding}
	first := table.FindAny(header, ours[:1])
	return first >= 0 && slices.EqualFunc(header[first:min(first+len(ours), len(header))], ours, table.SameColumn)
}

// Names returns the names of the columns for which a header has cleansing results.
func Names(header []string) (names []string) {
	for _, heading := range header {
		heading = text.Clean(heading)
		name := heading[:max(len(heading)-len(statusEnding), 0)]
		if name != "" && table.SameColumn(heading, name+statusEnding) &&
			table.FindAny(header, []string{name + outputEnding}) >= 0 &&
			table.FindAny(header, []string{name + sourceEnding, name}) >= 0 {
			names = append(names, name)
		}
	}
	return names
}

// NameWith returns the name of the results whose source or output is under that heading, or "".
func NameWith(header []string, heading string) string {
	for _, name := range Names(header) {
		if table.FindAny([]string{name, name + sourceEnding, name + outputEnding}, []string{heading}) >= 0 {
			return name
		}
	}
	return ""
}

// Statuses reads a column of statuses, and remembers what it could not read. The zero value is ready.
type Statuses struct {
	Unknown int      // the number of such cells
	others  []string // the first few that differ
	hasAny  bool
}

// Read takes a status in any case.
func (s *Statuses) Read(cell string) (_ judge.Status, isKnown bool) {
	const mostListed = 10
	cell = text.TrimEnds(cell)
	for status := range judge.Statuses {
		if strings.EqualFold(cell, status.String()) {
			s.hasAny = true
			return status, true
		}
	}
	if s.Unknown++; len(s.others) < mostListed && !slices.Contains(s.others, cell) {
		s.others = append(s.others, strings.Clone(cell))
	}
	return 0, false
}

// Check returns a Problem if there were rows, and none had a status that we know.
func (s *Statuses) Check(heading string) error {
	if s.hasAny || s.Unknown == 0 {
		return nil
	}
	return table.BadFile(problem.NoKnownStatus,
		"the column %s has none of the statuses Correct, Corrected, Invalid, New and "+
			"Suggested. It has %s. If those are in another language, translate them first",
		text.Quote(heading), text.List(s.others))
}

// Warnings name the statuses that we do not know.
func (s *Statuses) Warnings(heading string) []problem.Message {
	if s.Unknown == 0 {
		return nil
	}
	return []problem.Message{problem.Say("%s: %s a status that we do not know: %s",
		text.Quote(heading), text.Count(s.Unknown, "row has", "rows have"), text.List(s.others))}
}
