package linkage

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"dqs/shared/internal/matching/cluster"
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
	clusters groups // rows, by their pivot
}

// Cluster returns in order the rows whose pivot that is, which are none for any other row.
func (l *Links) Cluster(pivot Row) []Row { return l.clusters.of(pivot) }

// Explain compares any two rows, with a Part for each column.
func (l *Links) Explain(a, b Row, parts []Part) Score { return l.score(l.ofRow[a], l.ofRow[b], parts) }

// MostPaired is the largest cluster of which Pairs yields every match. Their number grows as its square.
const MostPaired = 100

// Pairs yields the rows of a cluster that match each other, the earlier first. Of a larger one it yields each row's Link.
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

func (l *Links) index() {
	pivots := make([]Row, len(l.Rows))
	for row, link := range l.Rows {
		pivots[row] = link.Pivot
	}
	l.clusters = groupBy(pivots, len(pivots))
}

// alone returns Links in which no row has a match yet.
func (f findings) alone() *Links {
	l := &Links{findings: f, Rows: make([]Link, len(f.ofRow))}
	for row := range l.Rows {
		l.Rows[row] = Link{Pivot: Row(row), Via: Row(row)}
	}
	return l
}

func (f findings) link(ctx context.Context, options Options) (*Links, error) {
	l := f.alone()
	copies := groupBy(f.ofRow, f.len())
	if options.OneToOne {
		l.pairOff(copies)
	} else {
		l.gather(copies)
	}
	l.matches = nil
	l.index()
	return l, context.Cause(ctx)
}

// pairOff takes the best match first. The pivot is the first file's row.
func (l *Links) pairOff(copies groups) {
	cluster.BestFirst(l.matches)
	used := make([]int, l.len()) // by record
	for _, match := range l.matches {
		ours, theirs := copies.of(match.A)[used[match.A]:], copies.of(match.B)[used[match.B]:]
		for i := range min(len(ours), len(theirs)) {
			l.Rows[ours[i]] = pivotLink(ours[i])
			l.Rows[theirs[i]] = Link{Pivot: ours[i], Via: ours[i], Score: l.score(match.A, match.B, nil)}
			used[match.A]++
			used[match.B]++
		}
	}
}

// standing is a record's in its cluster.
type standing struct {
	matches int
	best    record // its best match, if it has any
}

// gather clusters by average linkage. The pivot is the row with the most matches, and of those the first.
func (l *Links) gather(copies groups) {
	affinity := func(a, b record) float32 { return l.affinity(l.score(a, b, nil)) }
	roots := cluster.Linker{Score: affinity, Least: l.leastAffinity}.Link(l.len(), l.matches)
	standings := make([]standing, l.len())
	for _, match := range slices.Backward(l.matches) { // so that the best is the last
		if a, b := match.A, match.B; roots[a] == roots[b] {
			standings[a] = standing{standings[a].matches + len(copies.of(b)), b}
			standings[b] = standing{standings[b].matches + len(copies.of(a)), a}
		}
	}
	for a := range standings {
		if l.files == 1 {
			standings[a].matches += len(copies.of(record(a))) - 1
		}
	}
	clusters := groupBy(roots, l.len())
	for root := range record(l.len()) {
		members := clusters.of(root)
		if len(members) == 0 || len(members) == 1 && !l.matchesItself(root, copies) {
			continue
		}
		pivot := slices.MaxFunc(members, func(a, b record) int { return cmp.Compare(standings[a].matches, standings[b].matches) })
		for _, a := range members {
			l.place(a, pivot, standings[a].best, copies)
		}
		l.Rows[copies.of(pivot)[0]] = pivotLink(copies.of(pivot)[0])
	}
}

// matchesItself is false for rows that are alike mostly in being blank.
func (l *Links) matchesItself(a record, copies groups) bool {
	return len(copies.of(a)) > 1 && l.mayPair(a, a) && l.score(a, a, nil).IsMatch
}

func (l *Links) place(a, pivot, best record, copies groups) {
	link := Link{Pivot: copies.of(pivot)[0], Via: copies.of(pivot)[0], Score: l.score(a, pivot, nil)}
	if !link.Score.IsMatch || !l.mayPair(a, pivot) {
		link.Via, link.Score = copies.of(best)[0], l.score(a, best, nil)
	}
	for _, row := range copies.of(a) {
		l.Rows[row] = link
	}
}
