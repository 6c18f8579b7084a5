package pipeline

import (
	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/tally"
)

// Counts has a number for each status.
type Counts [judge.Statuses]int

// Add adds other's counts to c.
func (c *Counts) Add(other Counts) {
	for status, n := range other {
		c[status] += n
	}
}

// Named is Counts with a named field for each status, as results show them.
type Named struct{ Correct, Corrected, New, Suggested, Invalid int }

// Named gives each count its name.
func (c Counts) Named() Named {
	return Named{c[judge.Correct], c[judge.Corrected], c[judge.New], c[judge.Suggested], c[judge.Invalid]}
}

// Sum returns the total over all statuses.
func (c Counts) Sum() (sum int) {
	for _, n := range c {
		sum += n
	}
	return sum
}

// Column holds the counts for one mapped column.
type Column struct {
	Name   string `json:"name"`
	Cells  Counts `json:"cells"`
	Blanks Counts `json:"blanks"` // those of the cells that are blank, or stand for no value
}

// Add adds the other's counts.
func (c *Column) Add(other Column) {
	c.Cells.Add(other.Cells)
	c.Blanks.Add(other.Blanks)
}

func (c *Column) count(status judge.Status, isBlank bool) {
	if c.Cells[status]++; isBlank {
		c.Blanks[status]++
	}
}

// Unknown is the values that a domain did not know, or the combinations that a composite did not list.
type Unknown struct {
	Domain string
	*tally.Tally
}

// Outcome summarizes the cleansing of a file.
type Outcome struct {
	Records  Counts
	Columns  []Column  // in the order of the Job's, with the file's own headings
	Unknown  []Unknown // one for each domain that is no composite
	Unlisted []Unknown // one for each composite, if the Options ask for them
	IsPruned bool      // some rare spellings were forgotten, for MostTallied
}
