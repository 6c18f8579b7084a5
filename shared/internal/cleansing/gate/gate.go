package gate

import (
	"math/big"
	"slices"
	"strings"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Gate is a run's conditions. The zero value passes every run.
type Gate struct{ conditions []condition }

// New takes the names of the mapped columns, in the order in which Failures will get their counts.
func New(conditions, mapped []string) (g Gate, err error) {
	for _, written := range conditions {
		c, err := parse(written, mapped)
		if err != nil {
			return g, err
		}
		g.conditions = append(g.conditions, c)
	}
	return g, nil
}

// Warnings names the conditions that count only Suggested cells, if the run makes no suggestions.
func (g Gate) Warnings(suggests bool) (warnings []problem.Message) {
	for _, c := range g.conditions {
		if !suggests && !c.blanks && slices.Equal(c.statuses, []judge.Status{judge.Suggested}) {
			warnings = append(warnings, problem.Say(
				"%s counts nothing, since this run makes no suggestions: its unknown values are New",
				text.Quote(c.written)))
		}
	}
	return warnings
}

// Failure is a condition that holds.
type Failure struct {
	Condition string `json:"condition"`
	Count     int    `json:"count"` // of the rows that it counts
	// Figure and Limit are both numbers of rows, or both percentages with their sign.
	Figure string `json:"figure"`
	Limit  string `json:"limit"`
}

// Failures returns the conditions that hold.
func (g Gate) Failures(records pipeline.Counts, columns []pipeline.Column) (failures []Failure) {
	for _, c := range g.conditions {
		counted := pipeline.Column{Cells: records}
		if c.column != wholeRows {
			counted = columns[c.column]
		}
		count := c.count(counted)
		figure, unit := big.NewRat(int64(count), 1), ""
		if c.isPercent {
			figure, unit = big.NewRat(100*int64(count), int64(max(records.Sum(), 1))), "%"
		}
		if c.holds(figure) {
			failures = append(failures, Failure{c.written, count, c.show(figure) + unit, c.limit + unit})
		}
	}
	return failures
}

// count takes a cell once, even if it is both blank and of a status that is named.
func (c condition) count(column pipeline.Column) (count int) {
	for status := range judge.Statuses {
		switch {
		case c.allRows || slices.Contains(c.statuses, status):
			count += column.Cells[status]
		case c.blanks:
			count += column.Blanks[status]
		}
	}
	return count
}

func (c condition) holds(figure *big.Rat) bool {
	switch order := figure.Cmp(c.exactLimit()); {
	case order == 0:
		return strings.HasSuffix(c.comparison, "=")
	case order < 0:
		return c.comparison[0] == '<'
	}
	return c.comparison[0] == '>'
}

// show formats a figure with enough decimals that rounding does not change how it compares with the limit.
func (c condition) show(figure *big.Rat) string {
	if figure.IsInt() {
		return figure.FloatString(0)
	}
	for decimals := 1; ; decimals++ {
		shown, _ := new(big.Rat).SetString(figure.FloatString(decimals)) // it is a number
		if limit := c.exactLimit(); shown.Cmp(limit) == figure.Cmp(limit) {
			return figure.FloatString(decimals)
		}
	}
}

// Describe returns the message for a failure in a run with the given number of rows.
func (f Failure) Describe(rows int) problem.Message {
	figure := problem.Say("the count is %s", f.Figure)
	if strings.HasSuffix(f.Figure, "%") {
		figure = problem.Say("the share is %s (%d of %s)", f.Figure, f.Count, text.Count(rows, "row", "rows"))
	}
	return problem.Say("%s holds, since %s and the limit is %s", text.Quote(f.Condition), figure, f.Limit)
}

// Problem returns the error with which those failures end a run, or nil if there are none.
func Problem(failures []Failure, rows int) (err error) {
	for _, f := range failures {
		if err == nil {
			err = problem.New(kb.Quality, problem.GateFailed,
				"the data has failed its gate, so no rows are written: %s", f.Describe(rows))
		} else {
			err = problem.Then(err, "; %s", f.Describe(rows))
		}
	}
	return err
}
