package linkage

import (
	"context"
	"errors"
	"slices"
)

// Kept is one cluster as plain data, with all that is needed to explain it, and to cluster it again without some rows.
// Its rows and records are numbered from 0 within it.
type Kept struct {
	Rows    []Row    // by member, in order: its place in the files
	Links   []Link   // by member
	Records []record // by member
	Sources []uint8  // by record
	Pairs   []KeptPair

	Files         int
	LeastAffinity float32
}

// KeptPair is the comparison of two records.
type KeptPair struct {
	A, B     record
	Score    Score
	Affinity float32
	Parts    []Part
}

// Keep returns the cluster of that pivot, whose rows were compared in that many columns.
func (l *Links) Keep(pivot Row, columns int) Kept {
	members := l.Cluster(pivot)
	part := l.part(members)
	kept := Kept{Rows: members, Records: part.ofRow, Sources: part.sources, Files: l.files, LeastAffinity: l.leastAffinity}
	local := func(row Row) Row {
		at, _ := slices.BinarySearch(members, row)
		return Row(at)
	}
	for _, row := range members {
		link := l.Rows[row]
		kept.Links = append(kept.Links, Link{Pivot: local(link.Pivot), Via: local(link.Via), Score: link.Score})
	}
	for a, b := range l.comparisons(members) {
		pair := KeptPair{A: part.localOf[a], B: part.localOf[b], Parts: make([]Part, columns)}
		pair.Score = l.score(a, b, pair.Parts)
		pair.Affinity = l.affinity(pair.Score)
		kept.Pairs = append(kept.Pairs, pair)
	}
	return kept
}

// Without returns each member's Link, with rows as the files number them, once those rows are taken out.
func (k Kept) Without(taken []Row) []Link {
	alone := k
	alone.Rows = make([]Row, len(k.Rows))
	var members []Row
	for i, row := range k.Rows {
		if alone.Rows[i] = Row(i); slices.Contains(taken, row) {
			members = append(members, Row(i))
		}
	}
	links := restore(len(k.Rows), []Kept{alone})
	if len(members) > 0 {
		links.TakeOut(members)
	}
	for i, link := range links.Rows {
		links.Rows[i].Pivot, links.Rows[i].Via = k.Rows[link.Pivot], k.Rows[link.Via]
	}
	return links.Rows
}

// Restorer is a Matcher that compares nothing, and links the rows as they were once linked.
type Restorer struct {
	Clusters []Kept
	Rows     int // that there were
	added    int
}

// Add only counts the row.
func (r *Restorer) Add(int, []string) { r.added++ }

// Link ignores its options.
func (r *Restorer) Link(ctx context.Context, _ Options) (*Links, error) {
	if r.added != r.Rows {
		return nil, errors.New("the files no longer have the rows that were matched")
	}
	return restore(r.Rows, r.Clusters), context.Cause(ctx)
}

// keptScores is a scorer that knows only the pairs that were kept.
type keptScores struct {
	pairs      map[[2]record]*KeptPair
	affinities map[Score]float32
	least      float32
}

// notKept is the Score of two records of a large cluster that were not compared.
var notKept = Score{Percent: -1}

func (s keptScores) score(a, b record, parts []Part) Score {
	pair := s.pairs[[2]record{min(a, b), max(a, b)}]
	if pair == nil {
		clear(parts)
		return notKept
	}
	copy(parts, pair.Parts)
	return pair.Score
}

// affinity lets a pair that was not compared count neither for joining two clusters nor against it.
func (s keptScores) affinity(score Score) float32 {
	if score == notKept {
		return s.least
	}
	return s.affinities[score]
}

func restore(count int, clusters []Kept) *Links {
	// The rows that are alone share record 0, since nothing asks about them.
	all := &rows{files: 1, ofRow: make([]record, count), sources: []uint8{0}}
	scores := keptScores{pairs: map[[2]record]*KeptPair{}, affinities: map[Score]float32{}}
	for _, k := range clusters {
		first := record(all.len())
		all.files, all.sources, scores.least = k.Files, append(all.sources, k.Sources...), k.LeastAffinity
		for i, row := range k.Rows {
			all.ofRow[row] = first + k.Records[i]
		}
		for i, pair := range k.Pairs {
			scores.pairs[[2]record{first + min(pair.A, pair.B), first + max(pair.A, pair.B)}] = &k.Pairs[i]
			scores.affinities[pair.Score] = pair.Affinity
		}
	}
	l := findings{rows: all, scorer: scores, affinity: scores.affinity, leastAffinity: scores.least}.alone()
	for _, k := range clusters {
		for i, link := range k.Links {
			l.Rows[k.Rows[i]] = Link{Pivot: k.Rows[link.Pivot], Via: k.Rows[link.Via], Score: link.Score}
		}
	}
	l.index()
	return l
}
