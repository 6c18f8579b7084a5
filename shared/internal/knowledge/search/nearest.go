package search

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/text/fold"
	"dqs/shared/kb"
)

// Nearest returns for each text the few leading values that are spelled most like it, or whose synonyms are.
// It reads the whole domain once, which for one question is quicker than building an index.
func (p Place) Nearest(ctx context.Context, texts []string) ([][]string, error) {
	const most, leastLikeness = 5, 0.5
	type candidate struct {
		leader   string
		likeness float64
	}
	letters := func(s string) []rune { return []rune(fold.WithoutAccents(fold.Plain(s))) }
	wanted, best := make([][]rune, len(texts)), make([][]candidate, len(texts))
	for i, s := range texts {
		wanted[i] = letters(s)
	}
	err := p.Tx.Scan(ctx, p.Domain, p.At, func(v kb.Value) {
		if v.Type != kb.Correct && v.CorrectTo == "" {
			return
		}
		spelling, leader := letters(v.Text), cmp.Or(v.CorrectTo, v.Text)
		for i := range wanted {
			likeness := similar.Likeness(wanted[i], spelling, leastLikeness)
			isNoBetter := func(c candidate) bool { return c.leader == leader && c.likeness >= likeness }
			if likeness == 0 || slices.ContainsFunc(best[i], isNoBetter) {
				continue
			}
			found := slices.DeleteFunc(best[i], func(c candidate) bool { return c.leader == leader })
			found = append(found, candidate{leader, likeness})
			slices.SortFunc(found, func(a, b candidate) int {
				return cmp.Or(cmp.Compare(b.likeness, a.likeness), strings.Compare(a.leader, b.leader))
			})
			best[i] = found[:min(len(found), most)]
		}
	})
	nearest := make([][]string, len(texts))
	for i := range best {
		for _, c := range best[i] {
			nearest[i] = append(nearest[i], c.leader)
		}
	}
	return nearest, err
}
