package console

import (
	"regexp"
	"slices"
	"strings"
)

// stretch is a part of a cell.
type stretch struct {
	Text    string
	Differs bool
}

var wordOrOther = regexp.MustCompile(`[\pL\pM\pN]+|[^\pL\pM\pN]+`)

// markDifferences marks the words that the other cell lacks.
// If there are no such words but the cells still differ, it marks the whole cell.
func markDifferences(cell, other string) (stretches []stretch) {
	theirs := wordOrOther.FindAllString(strings.ToLower(other), -1)
	for _, part := range wordOrOther.FindAllString(cell, -1) {
		stretches = append(stretches, stretch{
			part, strings.TrimSpace(part) != "" && !slices.Contains(theirs, strings.ToLower(part)),
		})
	}
	isMarked := slices.ContainsFunc(stretches, func(s stretch) bool { return s.Differs })
	if !isMarked && !strings.EqualFold(strings.TrimSpace(cell), strings.TrimSpace(other)) {
		return []stretch{{cell, true}}
	}
	return stretches
}
