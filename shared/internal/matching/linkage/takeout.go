package linkage

import (
	"iter"
	"slices"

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
	local.gather(groupBy(part.ofRow, part.len()))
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

// neighbours is with how many others each record of a large cluster is compared, besides the one that it is linked to.
const neighbours = 8

// comparisons yields the pairs of a cluster's records by which it is clustered again, each record with itself too.
// These are all pairs, unless there are more than MostPaired records: then they grow only with the records.
func (l *Links) comparisons(members []Row) iter.Seq2[record, record] {
	var records []record
	linked := map[[2]record]bool{}
	for _, row := range members {
		a, b := l.ofRow[row], l.ofRow[l.Rows[row].Via]
		records, linked[[2]record{min(a, b), max(a, b)}] = append(records, a), true
	}
	slices.Sort(records)
	records = slices.Compact(records)
	reach := len(records)
	if reach > MostPaired {
		reach = neighbours
	}
	pairs := make([][2]record, 0, len(linked))
	for pair := range linked {
		pairs = append(pairs, pair)
	}
	for i, a := range records {
		for _, b := range records[i:min(len(records), i+reach+1)] {
			pairs = append(pairs, [2]record{a, b})
		}
	}
	slices.SortFunc(pairs, func(a, b [2]record) int { return slices.Compare(a[:], b[:]) })
	return func(yield func(a, b record) bool) {
		for _, pair := range slices.Compact(pairs) {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}
