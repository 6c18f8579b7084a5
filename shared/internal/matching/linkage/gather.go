package linkage

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/matching/cluster"
)

func (f findings) link(ctx context.Context, options Options) (*Links, error) {
	l := f.alone()
	copies := groupBy(f.ofRow, f.len())
	if options.OneToOne {
		l.pairOff(copies, func(ours, theirs Row) {
			l.Rows[ours], l.Rows[theirs] =
				pivotLink(ours), Link{Pivot: ours, Via: ours, Score: l.Explain(ours, theirs, nil)}
		})
	} else {
		l.gather(l.roots(), copies, l.matchesItself)
	}
	l.matches = nil
	l.index()
	return l, context.Cause(ctx)
}

// roots clusters by average linkage, and returns the first record of each record's cluster.
func (f findings) roots() []record { return f.linker().Link(f.len(), f.matches) }

func (f findings) linker() cluster.Linker {
	affinity := func(a, b record) float32 { return f.score(a, b, nil).Affinity }
	linker := cluster.Linker{Score: affinity, Witnesses: f.witnesses}
	if len(f.mustAgree) > 0 {
		linker.Constraints = append(linker.Constraints, f.newAgreement())
	}
	return linker
}

// clusters returns the clusters of two or more records.
func (f findings) clusters(oneToOne bool) (all [][]record) {
	if oneToOne {
		f.pairOff(groupBy(f.ofRow, f.len()), func(ours, theirs Row) {
			if both := []record{f.ofRow[ours], f.ofRow[theirs]}; len(all) == 0 || !slices.Equal(both, all[len(all)-1]) {
				all = append(all, both)
			}
		})
		return all
	}
	byRoot := groupBy(f.roots(), f.len())
	for root := range record(f.len()) {
		if members := byRoot.of(root); len(members) > 1 {
			all = append(all, members)
		}
	}
	return all
}

// pairOff pairs rows one to one, best match first, and calls pair for each pair unless it is nil. It returns how many
// rows of each record are left unpaired.
func (f findings) pairOff(copies groups, pair func(ours, theirs Row)) (left []int) {
	cluster.BestFirst(f.matches)
	left = make([]int, f.len())
	for a := range left {
		left[a] = len(copies.of(record(a)))
	}
	take := func(a record) Row {
		left[a]--
		return copies.of(a)[len(copies.of(a))-1-left[a]]
	}
	agreement := f.newAgreement()
	for _, match := range f.matches {
		for left[match.A] > 0 && left[match.B] > 0 && agreement.Allows(match.A, match.B) {
			if ours, theirs := take(match.A), take(match.B); pair != nil {
				pair(ours, theirs)
			}
		}
	}
	return left
}

// standing says how well a record is connected inside its cluster.
type standing struct {
	matches int
	best    record // its best match
	hasBest bool
}

// gather links each row into its cluster. The pivot is the row with the most matches, and of those the first.
// isCluster says whether the rows of a record that has no other one with it belong together.
func (l *Links) gather(roots []record, copies groups, isCluster func(record) bool) {
	standings := make([]standing, l.len())
	for _, match := range slices.Backward(l.matches) { // so that the best is the last
		if a, b := match.A, match.B; roots[a] == roots[b] {
			standings[a] = standing{standings[a].matches + len(copies.of(b)), b, true}
			standings[b] = standing{standings[b].matches + len(copies.of(a)), a, true}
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
		if len(members) == 0 || len(members) == 1 && (len(copies.of(root)) == 1 || !isCluster(root)) {
			continue
		}
		pivot := slices.MaxFunc(members, func(a, b record) int {
			return cmp.Or(cmp.Compare(standings[a].matches, standings[b].matches),
				cmp.Compare(copies.of(b)[0], copies.of(a)[0]))
		})
		for _, a := range members {
			if a != pivot || len(copies.of(a)) > 1 {
				l.place(a, pivot, standings[a], copies)
			}
		}
		l.Rows[copies.of(pivot)[0]] = pivotLink(copies.of(pivot)[0])
	}
}

// matchesItself reports whether a record's identical rows match each other. They do not if they are mostly blank.
func (f findings) matchesItself(a record) bool { return f.mayPair(a, a) && f.score(a, a, nil).IsMatch }

func (l *Links) place(a, pivot record, s standing, copies groups) {
	link := Link{Pivot: copies.of(pivot)[0], Via: copies.of(pivot)[0], Score: l.score(a, pivot, nil)}
	if s.hasBest && (!link.Score.IsMatch || !l.mayPair(a, pivot)) {
		link.Via, link.Score = copies.of(s.best)[0], l.score(a, s.best, nil)
	}
	for _, row := range copies.of(a) {
		l.Rows[row] = link
	}
}
