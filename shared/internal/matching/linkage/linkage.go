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
}

// Part is one column's share in a Score.
type Part struct {
	Agreement string  // empty if the rule does not look at the column
	Weight    float32 // bits if it is learned, and otherwise points
}

// scorer compares records, for one goroutine.
type scorer interface {
	// score puts each column's share in parts, unless that is nil.
	score(a, b record, parts []Part) Score
	// key returns a record's cell as compare.Key has it.
	key(a record, column int) string
}

// findings are what a Matcher hands on to be clustered.
type findings struct {
	*rows
	scorer
	columns   int
	mustAgree []int
	matches   []cluster.Edge // whose scores only order them
	witnesses int            // as cluster.Linker has them
}
