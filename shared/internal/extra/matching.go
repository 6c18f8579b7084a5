package extra

import (
	"iter"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
)

// Matching is for a run that matches.
type Matching struct {
	// Found receives the result as data, which is valid only during the call. It may be nil.
	Found func(Matches) error
	// Again, if set, makes the run skip all comparisons and link the rows as an earlier run did.
	Again *EarlierMatches
	// Seed is varied by tests, to see that a result does not hang on it.
	Seed uint64
	// MostRecords lets a test reach the limit of an entity set.
	MostRecords int
}

// Matches are what a run has found.
type Matches struct {
	Header   []string
	Compared []ComparedColumn
	Warnings []problem.Message
	Clusters iter.Seq2[Cluster, error] // those with conflicts first, and then the least sure
}

// ComparedColumn is a column by which rows are matched.
type ComparedColumn struct {
	Name     string
	Headings []string // by which a file may have it
	Place    int      // in Header, for the first file
}

// Cluster is two or more rows that match.
type Cluster struct {
	linkage.Kept
	Members iter.Seq2[Member, error] // the pivot first, and then the least sure
}

// Member is a row of a Cluster. Its cells are valid until the next Member is yielded.
type Member struct {
	Row   linkage.Row
	File  int // 0 or 1
	Cells []string
}

// EarlierMatches are what is needed of Matches to write them again.
type EarlierMatches struct {
	Rows     int
	Compared []ComparedColumn
	Clusters []linkage.Kept
}
