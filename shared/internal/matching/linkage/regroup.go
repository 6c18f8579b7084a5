package linkage

import (
	"math"
	"slices"

	"dqs/shared/internal/matching/cluster"
)

// A node is the rows of one record that go together for certain. Rows that are alike can be different nodes,
// since they may be in different groups, or a person may have decided about one of them.
type node = uint32

const noNode = math.MaxUint32

// regrouping clusters again the part of a set that has changed.
type regrouping struct {
	findings
	Earlier
	circles []uint32 // by row: 0 if nothing is decided, and equal for rows that are together by decision
	isHeld  []bool   // by group: it is Fixed, and has rows that are together by decision

	ofRows    []node // by row; noNode if its group is not affected
	firstRows []Row  // by node
	starts    []node // by record: its first node; and one more
}

func (f findings) regroup(e Earlier) *Regrouped {
	regrouped := &Regrouped{findings: f, Groups: e.Groups}
	regrouped.matches = nil
	if e.isSettled() {
		return regrouped
	}
	r := regrouping{findings: f, Earlier: e, circles: make([]uint32, len(f.ofRow)), isHeld: make([]bool, len(f.ofRow))}
	for _, pair := range e.Apart {
		r.circles[pair[0]], r.circles[pair[1]] = pair[0]+1, pair[1]+1
	}
	for _, rows := range e.Together {
		for _, row := range rows {
			r.circles[row], r.isHeld[e.Groups[row]] = rows[0]+1, e.Freedoms[row] == Fixed
		}
	}
	r.makeNodes(r.affectedGroups())
	regrouped.Groups = r.groupsOf(r.link())
	return regrouped
}

// affectedGroups returns, by group, whether it can change.
func (r *regrouping) affectedGroups() []bool {
	isFresh, isReached := make([]bool, r.len()), make([]bool, r.len())
	for row, a := range r.ofRow {
		isFresh[a] = isFresh[a] || r.Freedoms[row] == Fresh
	}
	for _, match := range r.matches {
		isReached[match.A], isReached[match.B] =
			isReached[match.A] || isFresh[match.B], isReached[match.B] || isFresh[match.A]
	}
	isAffected := make([]bool, len(r.ofRow))
	for row, a := range r.ofRow {
		if r.Freedoms[row] != Fixed || isReached[a] || isFresh[a] && r.matchesItself(a) {
			isAffected[r.Groups[row]] = true
		}
	}
	for _, rows := range r.Together {
		if slices.ContainsFunc(rows, func(row Row) bool { return r.Freedoms[row] != Fixed }) {
			for _, row := range rows {
				isAffected[r.Groups[row]] = true
			}
		}
	}
	return isAffected
}

// makeNodes numbers them in the order of their records, so that a set's first run gives the clusters that Link gives.
func (r *regrouping) makeNodes(isAffected []bool) {
	const ofFreshRows = math.MaxUint32
	type place struct{ group, circle uint32 }
	copies, byPlace := groupBy(r.ofRow, r.len()), map[place]node{}
	r.ofRows, r.starts = slices.Repeat([]node{noNode}, len(r.ofRow)), make([]node, r.len()+1)
	for a := range record(r.len()) {
		rows := copies.of(a)
		rows = slices.DeleteFunc(rows, func(row Row) bool { return !isAffected[r.Groups[row]] })
		mayShare := len(rows) > 1 && r.matchesItself(a)
		for _, row := range rows {
			at := place{r.Groups[row], r.circles[row]}
			if r.Freedoms[row] == Fresh {
				at.group = ofFreshRows
			}
			if shared, exists := byPlace[at]; exists {
				r.ofRows[row] = shared
				continue
			}
			r.ofRows[row], r.firstRows = node(len(r.firstRows)), append(r.firstRows, row)
			if mayShare {
				byPlace[at] = r.ofRows[row]
			}
		}
		if r.starts[a+1] = node(len(r.firstRows)); len(byPlace) > 0 {
			byPlace = map[place]node{}
		}
	}
}

// link returns the first node of each node's new group.
func (r *regrouping) link() []node {
	originals := make([]record, len(r.firstRows))
	for x, row := range r.firstRows {
		originals[x] = r.ofRow[row]
	}
	nodes := r.renumbered(originals, nil)
	linker, ties := nodes.linker(), r.ties()
	linker.Constraints = append(linker.Constraints, ties)
	edges := r.edges()

	labels := make([]Row, len(r.firstRows))
	for x, row := range r.firstRows {
		labels[x] = r.Groups[row]
	}
	byGroup := groupBy(labels, len(r.Groups))
	for group := range Row(len(r.Groups)) {
		members := byGroup.of(group)
		if len(members) < 2 || r.Freedoms[group] != Fixed {
			continue
		}
		for _, x := range members[1:] {
			if ties.Joined(members[0], x); !r.isHeld[group] {
				linker.Given = append(linker.Given, cluster.Edge{A: members[0], B: x})
			}
		}
		if r.isHeld[group] {
			linker.Given = append(linker.Given, nodes.likeParts(members)...)
		}
	}
	linker.Link(len(originals), edges)
	return ties.Roots()
}

// likeParts returns the edges that join some records as their scores alone would. A group that a decision
// holds together may have parts that are nothing alike, and a new row need only match one of them.
func (f findings) likeParts(records []record) (edges []cluster.Edge) {
	part := f.renumbered(records, nil)
	for _, pair := range appendPairsWithin(nil, cluster.NewSets(len(records))) {
		a, b := pair.Records()
		if score := part.score(a, b, nil); score.IsMatch {
			part.matches = append(part.matches, cluster.Edge{A: a, B: b, Score: score.strength()})
		}
	}
	for a, root := range part.roots() {
		edges = append(edges, cluster.Edge{A: records[a], B: records[root]})
	}
	return edges
}

func (r *regrouping) ties() *cluster.Ties {
	ties := cluster.NewTies(len(r.firstRows))
	for _, rows := range r.Together {
		for _, row := range rows[1:] {
			if r.ofRows[row] != noNode {
				ties.Joined(r.ofRows[rows[0]], r.ofRows[row])
			}
		}
	}
	for _, pair := range r.Apart {
		if x, y := r.ofRows[pair[0]], r.ofRows[pair[1]]; x != noNode && y != noNode {
			ties.KeepApart(x, y)
		}
	}
	return ties
}

// edges turns the matches of records into those of nodes, and leaves out the ones that their rows' freedoms forbid.
func (r *regrouping) edges() (edges []cluster.Edge) {
	between := func(a, b record, score float32) {
		for x := r.starts[a]; x < r.starts[a+1]; x++ {
			if r.Freedoms[r.firstRows[x]] == Fixed {
				continue
			}
			for y := r.starts[b]; y < r.starts[b+1]; y++ {
				if r.leads(x, y) {
					edges = append(edges, cluster.Edge{A: min(x, y), B: max(x, y), Score: score})
				}
			}
		}
	}
	for _, match := range r.matches {
		between(match.A, match.B, match.Score)
		between(match.B, match.A, match.Score)
	}
	for a := range record(r.len()) {
		if r.starts[a+1]-r.starts[a] > 1 && r.matchesItself(a) {
			between(a, a, math.MaxFloat32)
		}
	}
	return edges
}

// leads reports whether two nodes may be joined. It is true for only one order of x and y, so a pair counts once.
func (r *regrouping) leads(x, y node) bool {
	ours, theirs := r.firstRows[x], r.firstRows[y]
	if r.Freedoms[ours] == Fresh {
		return r.Freedoms[theirs] != Fresh || x < y
	}
	return r.Groups[ours] == r.Groups[theirs] && x < y
}

// groupsOf takes the first node of each node's group, and returns the first row of each row's.
func (r *regrouping) groupsOf(roots []node) []Row {
	groups, firstRows := slices.Clone(r.Groups), slices.Repeat([]Row{noNode}, len(roots))
	for row, x := range r.ofRows {
		if x != noNode {
			firstRows[roots[x]] = min(firstRows[roots[x]], Row(row))
			groups[row] = firstRows[roots[x]]
		}
	}
	return groups
}

// renumbered returns findings with no matches, in which record i stands for originals[i].
func (f findings) renumbered(originals, ofRow []record) findings {
	whole := f
	f.rows, f.matches = &rows{files: 1, ofRow: ofRow, sources: make([]uint8, len(originals))}, nil
	f.scorer = partScorer{whole.scorer, originals}
	f.newScorer = func() scorer { return partScorer{whole.newScorer(), originals} }
	return f
}
