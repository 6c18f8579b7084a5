package console

import (
	"fmt"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
)

// chart is a domain's size over its versions, as bars in a box of 100 by 100.
type chart struct {
	Bars        []bar
	Top         int // the largest size
	First, Last int // versions
	Summary     string
}

type bar struct {
	Version, Values     int
	X, Y, Width, Height string
}

func chartOf(domain string, versions []catalog.VersionDetail) (c chart) {
	const leastSlots, filled = 12, 0.75
	if len(versions) == 0 {
		return c
	}
	for _, v := range versions {
		c.Top = max(c.Top, v.Sizes[domain])
	}
	slot := 100 / float64(max(len(versions), leastSlots))
	coordinate := func(n float64) string { return fmt.Sprintf("%.2f", n) }
	for i, v := range versions {
		height := max(1, 100*float64(v.Sizes[domain])/float64(max(c.Top, 1))) // an empty version shows too
		c.Bars = append(c.Bars, bar{
			Version: v.Version.Version,
			Values:  v.Sizes[domain],
			X:       coordinate(float64(i) * slot),
			Y:       coordinate(100 - height),
			Width:   coordinate(slot * filled),
			Height:  coordinate(height),
		})
	}
	first, last := c.Bars[0], c.Bars[len(c.Bars)-1]
	c.First, c.Last = first.Version, last.Version
	c.Summary = fmt.Sprintf("%s in version %d", count(last.Values, "value", "values"), last.Version)
	if len(c.Bars) > 1 {
		c.Summary = fmt.Sprintf("From %s in version %d to %s", number(first.Values), first.Version, c.Summary)
	}
	return c
}

// share is a part of a bar, in percent.
type share struct {
	Status   string
	Count    int
	X, Width string
}

type statusChart struct {
	Column string
	Shares []share
}

func statusChartOf(column string, n cleanse.Counts) statusChart {
	chart := statusChart{Column: column, Shares: []share{
		{Status: "Correct", Count: n.Correct},
		{Status: "Corrected", Count: n.Corrected},
		{Status: "Suggested", Count: n.Suggested},
		{Status: "New", Count: n.New},
		{Status: "Invalid", Count: n.Invalid},
	}}
	all, before := max(n.Correct+n.Corrected+n.Suggested+n.New+n.Invalid, 1), 0
	percent := func(count int) string { return fmt.Sprintf("%.2f", 100*float64(count)/float64(all)) }
	for i := range chart.Shares {
		s := &chart.Shares[i]
		s.X, s.Width = percent(before), percent(s.Count)
		before += s.Count
	}
	return chart
}
