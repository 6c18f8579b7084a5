package linkage

import (
	"iter"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/cluster"
)

// TakeOut leaves each of those rows alone, and clusters the rest of its cluster again.
// So a row that belonged there only through one that is taken out leaves too.
func (l *Links) TakeOut(taken []Row) {
	isTaken, pivots := map[Row]bool{}, map[Row]bool{}
	for _, row := range taken {
		isTaken[row], pivots[l.Rows[row].Pivot] = true, true
	}
	for pivot := range pivots {
		l.clusterAgain(l.Cluster(pivot), isTaken)
	}
	l.index()
}

func (l *Links) clusterAgain(members []Row, isTaken map[Row]bool) {
	rest := slices.DeleteFunc(slices.Clone(members), func(row Row) bool { return isTaken[row] })
	part := l.part(rest)
	for a, b := range l.comparisons(members) {
		localA, hasA := part.localOf[a]
		localB, hasB := part.localOf[b]
		if !hasA || !hasB || a == b || !l.mayPair(a, b) {
			continue
		}
		if score := l.score(a, b, nil); score.IsMatch {
			part.matches = append(part.matches, cluster.Edge{A: localA, B: localB, Score: score.Percent})
		}
	}
	local := part.alone()
	local.gather(local.roots(), groupBy(part.ofRow, part.len()), local.matchesItself)
	for _, row := range members {
		l.Rows[row] = Link{Pivot: row, Via: row}
	}
	for i, link := range local.Rows {
		l.Rows[rest[i]] = Link{Pivot: rest[link.Pivot], Via: rest[link.Via], Score: link.Score}
	}
}

// part is some of the rows, and their records, numbered anew from 0.
type part struct {
	findings
	localOf map[record]record
}

func (l *Links) part(members []Row) part {
	p := part{findings: l.findings, localOf: map[record]record{}}
	p.rows, p.matches = &rows{files: l.files}, nil
	within := partScorer{whole: l.scorer}
	for _, row := range members {
		original := l.ofRow[row]
		if _, isKnown := p.localOf[original]; !isKnown {
			p.localOf[original] = record(len(within.originals))
			within.originals, p.sources = append(within.originals, original), append(p.sources, l.sources[original])
		}
		p.ofRow = append(p.ofRow, p.localOf[original])
	}
	p.scorer = within
	return p
}

type partScorer struct {
	whole     scorer
	originals []record
}

func (s partScorer) score(a, b record, parts []Part) Score {
	return s.whole.score(s.originals[a], s.originals[b], parts)
}

func (s partScorer) key(a record, column int) string { return s.whole.key(s.originals[a], column) }

// comparisons yields the pairs of a cluster's records by which it is clustered again.
// They include each record with itself, and with the one that it is linked to.
func (l *Links) comparisons(members []Row) iter.Seq2[record, record] {
	var records []record
	var pairs []blocking.Pair
	for _, row := range members {
		a, b := l.ofRow[row], l.ofRow[l.Rows[row].Via]
		records, pairs = append(records, a), append(pairs, blocking.PairOf(a, a), blocking.PairOf(a, b))
	}
	pairs = appendPairsWithin(pairs, distinct(records))
	slices.Sort(pairs)
	pairs = slices.Compact(pairs)
	return func(yield func(a, b record) bool) {
		for _, pair := range pairs {
			if !yield(pair.Records()) {
				return
			}
		}
	}
}
