package linkage

import (
	"context"
	"errors"
	"slices"
)

// Kept is one cluster as plain data, with all that is needed to explain it, and to cluster it again without some rows.
// Its rows and records are numbered from 0 within it.
type Kept struct {
	Rows    []Row      // by member, in order: its place in the files
	Links   []Link     // by member
	Records []record   // by member
	Sources []uint8    // by record
	Keys    [][]string // by record and column
	Pairs   []KeptPair

	Files int
}

// KeptPair is the comparison of two records.
type KeptPair struct {
	A, B  record
	Score Score
	Parts []Part
}

// Keep returns the cluster of that pivot.
func (l *Links) Keep(pivot Row) Kept {
	members := l.Cluster(pivot)
	part := l.part(members)
	kept := Kept{Rows: members, Records: part.ofRow, Sources: part.sources, Files: l.files}
	kept.Keys = make([][]string, part.len())
	for a := range kept.Keys {
		for column := range l.columns {
			kept.Keys[a] = append(kept.Keys[a], part.key(record(a), column))
		}
	}
	local := func(row Row) Row {
		at, _ := slices.BinarySearch(members, row)
		return Row(at)
	}
	for _, row := range members {
		link := l.Rows[row]
		kept.Links = append(kept.Links, Link{Pivot: local(link.Pivot), Via: local(link.Via), Score: link.Score})
	}
	for a, b := range l.comparisons(members) {
		pair := KeptPair{A: part.localOf[a], B: part.localOf[b], Parts: make([]Part, l.columns)}
		pair.Score = l.score(a, b, pair.Parts)
		kept.Pairs = append(kept.Pairs, pair)
	}
	return kept
}

// Without returns each member's Link and conflicts, once those rows are taken out. Rows are as the files number them.
func (k Kept) Without(taken []Row) (_ []Link, conflicts [][]int) {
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
		conflicts = append(conflicts, links.Conflicts(Row(i)))
	}
	return links.Rows, conflicts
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
	pairs map[[2]record]*KeptPair
	keys  [][]string // by record and column
}

// score lets a pair that was not compared count neither for joining two clusters nor against it.
func (s keptScores) score(a, b record, parts []Part) Score {
	pair := s.pairs[[2]record{min(a, b), max(a, b)}]
	if pair == nil {
		clear(parts)
		return Score{}
	}
	copy(parts, pair.Parts)
	return pair.Score
}

func (s keptScores) key(a record, column int) string { return s.keys[a][column] }

func restore(count int, clusters []Kept) *Links {
	// The rows that are alone share record 0, since nothing asks about them.
	f := findings{rows: &rows{files: 1, ofRow: make([]record, count), sources: []uint8{0}}}
	scores := keptScores{pairs: map[[2]record]*KeptPair{}, keys: [][]string{nil}}
	for _, k := range clusters {
		first := record(f.len())
		f.files, f.columns = k.Files, len(k.Keys[0])
		f.sources, scores.keys = append(f.sources, k.Sources...), append(scores.keys, k.Keys...)
		for i, row := range k.Rows {
			f.ofRow[row] = first + k.Records[i]
		}
		for i, pair := range k.Pairs {
			scores.pairs[[2]record{first + min(pair.A, pair.B), first + max(pair.A, pair.B)}] = &k.Pairs[i]
		}
	}
	f.scorer = scores
	l := f.alone()
	for _, k := range clusters {
		for i, link := range k.Links {
			l.Rows[k.Rows[i]] = Link{Pivot: k.Rows[link.Pivot], Via: k.Rows[link.Via], Score: link.Score}
		}
	}
	l.index()
	return l
}
