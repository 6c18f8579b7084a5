package match

import (
	"cmp"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// unreadable counts, by compared column, the cells that are not the numbers or dates that its domain has.
type unreadable []struct {
	cells       int
	firstReason string
}

func (u unreadable) count(columns []method.Column, row *table.Row, positions []int) {
	for i, c := range columns {
		if c.Judge == nil {
			continue
		}
		cell := judge.Cell{Text: row.Value(positions[i]), IsNumber: row.Kind(positions[i]) == table.Number}
		if reason := c.Judge.WhyUnreadable(cell); reason != "" {
			u[i].cells, u[i].firstReason = u[i].cells+1, cmp.Or(u[i].firstReason, reason)
		}
	}
}

func (u unreadable) warnings(columns []method.Column) (warnings []problem.Message) {
	for i, found := range u {
		if found.cells > 0 {
			warnings = append(warnings, problem.Say("%s: %s not be read, so a match may be missed. The first: %s",
				text.Quote(columns[i].Name), text.Count(found.cells, "cell could", "cells could"), found.firstReason))
		}
	}
	return warnings
}
