// Package linkage finds the rows that are the same thing. It does no I/O, and
// gives the same answer on any number of cores.
package linkage

import (
	"context"

	"dqs/shared/internal/matching/cluster"
)

// Matcher takes rows, and then links them: by what it learns, by resemblance, or by a policy.
type Matcher interface {
	// Add appends a row of a file, which is 0 or 1. Cells are not kept.
	Add(file int, cells []string)
	// Link is called once, after the last row.
	Link(ctx context.Context, options Options) (*Links, error)
}

// SetMatcher is a Matcher for the rows of one set, most of which have been clustered before.
// It gets them by AddRows, and then one call of Regroup or of Finder.
type SetMatcher interface {
	Matcher
	// AddRows takes them all. It asks for the cells of each column from one goroutine.
	AddRows(ctx context.Context, rows int, cell func(row Row, column int) string) error
	// Regroup clusters the rows that are new, changed or loosened, and leaves the others in their groups.
	Regroup(ctx context.Context, options Options, earlier Earlier) (*Regrouped, error)
	// Finder prepares to look for rows that are like one from outside.
	Finder(ctx context.Context, options Options, earlier Earlier) (*Finder, error)
}

// Options say what counts as a match.
type Options struct {
	OneToOne bool    // a row matches one of the other file at most
	MinScore float64 // in percent; 0 for the default
	// MustAgree has the columns in which no two rows of a cluster may clearly disagree.
	MustAgree []int
	// Seed chooses the random pairs and breaks ties. Tests vary it, to see that a result does not hang on it.
	Seed uint64
}

// Score is how well two rows agree.
type Score struct {
	Percent float32
	Rule    uint8 // of the policy, from 1; 0 if there is none
	IsMatch bool
	// Affinity is what the pair counts for when two clusters are compared. They join if the average is at least 0.
	Affinity float32
	bits     float32 // the pair's weight, if it is learned
}

// strength orders pairs as Percent does, and still tells apart those that round to 0 or to 100.
func (s Score) strength() float32 { return s.Percent + s.bits }

// Part is one column's share in a Score.
type Part struct {
	Agreement string  // empty if the rule does not look at the column
	Weight    float32 // bits if it is learned, and otherwise points
}

// scorer compares records, for one goroutine.
type scorer interface {
	// score puts each column's share in parts, unless that is nil.
	score(a, b record, parts []Part) Score
	// key returns a record's cell as compare.Key has it. Several goroutines may call it.
	key(a record, column int) string
}

// findings are what a Matcher hands on to be clustered.
type findings struct {
	*rows
	scorer
	newScorer func() scorer // for another goroutine; nil unless a Matcher has made these findings
	columns   int
	mustAgree []int
	matches   []cluster.Edge // whose scores only order them
	witnesses int            // as cluster.Linker has them
}
