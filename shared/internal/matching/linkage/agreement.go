package linkage

import (
	"slices"

	"dqs/shared/internal/matching/compare"
)

// agreement keeps records that clearly disagree in one of some columns out of each other's clusters.
type agreement struct {
	findings
	referee compare.Referee
	keys    map[record][][]string // by a cluster's first record and then by column: its distinct keys
}

func (f findings) newAgreement() *agreement {
	return &agreement{findings: f, keys: map[record][][]string{}}
}

func (g *agreement) keysOf(root record) [][]string {
	if keys, isCluster := g.keys[root]; isCluster {
		return keys
	}
	keys := make([][]string, len(g.mustAgree))
	for i, column := range g.mustAgree {
		keys[i] = []string{g.key(root, column)}
	}
	return keys
}

// Allows implements cluster.Constraint.
func (g *agreement) Allows(a, b record) bool {
	theirs := g.keysOf(b)
	for i, ours := range g.keysOf(a) {
		for _, key := range ours {
			if slices.ContainsFunc(theirs[i], func(other string) bool { return g.referee.Disagree(key, other) }) {
				return false
			}
		}
	}
	return true
}

// Joined implements cluster.Constraint.
func (g *agreement) Joined(kept, gone record) {
	keys := g.keysOf(kept)
	for i, theirs := range g.keysOf(gone) {
		for _, key := range theirs {
			if !slices.Contains(keys[i], key) {
				keys[i] = append(keys[i], key)
			}
		}
	}
	delete(g.keys, gone)
	g.keys[kept] = keys
}
