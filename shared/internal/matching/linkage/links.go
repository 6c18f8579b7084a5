package linkage

import (
	"iter"
)

// Link is a row's place in its cluster.
type Link struct {
	Pivot Row
	Score Score // against Via; zero for a row that is alone
	Via   Row   // the pivot if the row matches it, and else its best match in the cluster
}

// Links are the clusters. They are for one goroutine.
type Links struct {
	Rows []Link

	findings
	byPivot   groups // the rows
	conflicts map[Row][]int
}

// Cluster returns the rows of a pivot's cluster, in order. It returns none for a row that is not a pivot.
func (l *Links) Cluster(pivot Row) []Row { return l.byPivot.of(pivot) }

// Explain compares any two rows, with a Part for each column.
func (l *Links) Explain(a, b Row, parts []Part) Score { return l.score(l.ofRow[a], l.ofRow[b], parts) }

// MostPaired is the largest cluster of which Pairs yields every match. Their number grows as its square.
const MostPaired = 100

// Pairs yields the pairs of matching rows in a cluster, the earlier row first. For a cluster of more than MostPaired
// rows, it yields only each row's Link.
func (l *Links) Pairs(pivot Row) iter.Seq2[Row, Row] {
	members := l.Cluster(pivot)
	return func(yield func(Row, Row) bool) {
		for i, a := range members {
			if via := l.Rows[a].Via; len(members) > MostPaired {
				// Two rows can be each other's best match.
				isRepeated := l.Rows[via].Via == a && via < a
				if via != a && !isRepeated && !yield(min(a, via), max(a, via)) {
					return
				}
				continue
			}
			for _, b := range members[i+1:] {
				if l.mayPair(l.ofRow[a], l.ofRow[b]) && l.Explain(a, b, nil).IsMatch && !yield(a, b) {
					return
				}
			}
		}
	}
}

func pivotLink(row Row) Link {
	return Link{Pivot: row, Via: row, Score: Score{Percent: 100, IsMatch: true}}
}

func (l *Links) pivots() []Row {
	pivots := make([]Row, len(l.Rows))
	for row, link := range l.Rows {
		pivots[row] = link.Pivot
	}
	return pivots
}

func (l *Links) index() {
	l.byPivot = groupBy(l.pivots(), len(l.Rows))
	l.findConflicts()
}

// Unlinked returns the Links of rows that were not compared.
func Unlinked(rows int) *Links { return restore(rows, nil) }

// alone returns Links in which no row has a match yet.
func (f findings) alone() *Links {
	l := &Links{findings: f, Rows: make([]Link, len(f.ofRow))}
	for row := range l.Rows {
		l.Rows[row] = Link{Pivot: Row(row), Via: Row(row)}
	}
	return l
}
