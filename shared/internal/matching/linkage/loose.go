package linkage

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/tfidf"
	"dqs/shared/internal/parallel"
)

// Loose is a Matcher for free text, in which rows match if they resemble each other.
type Loose struct{ *collector }

// NewLoose returns one that has no rows yet.
func NewLoose(s Shape) *Loose { return &Loose{newCollector(s)} }

// Link implements Matcher.
func (l *Loose) Link(ctx context.Context, options Options) (*Links, error) {
	t := l.table(options.Seed)
	least := float64(looseMinScore)
	if options.OneToOne {
		least = looseOneToOneScore
	}
	r := resemblance{tableKeys{t}, tfidf.New(t), t.NewComparer(), float32(cmp.Or(options.MinScore, least))}
	candidates, err := r.space.Candidates(ctx)
	if err != nil {
		return nil, err
	}
	matches := make([][]cluster.Edge, parallel.Workers())
	err = parallel.Each(ctx, len(candidates), func(worker, start, end int) {
		for _, pair := range candidates[start:end] {
			a, b := pair.Records()
			if score := r.score(a, b, nil); score.IsMatch {
				matches[worker] = append(matches[worker], cluster.Edge{A: a, B: b, Score: score.Percent})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	found := findings{l.rows, r, len(t.Columns), options.MustAgree, slices.Concat(matches...), witnesses}
	return found.link(ctx, options)
}

// resemblance is Loose's scorer. Several goroutines may ask it for scores without their parts.
type resemblance struct {
	tableKeys
	space    *tfidf.Space
	comparer *compare.Comparer
	least    float32
}

func (r resemblance) score(a, b record, parts []Part) Score {
	a, b = min(a, b), max(a, b)
	var shares []float32
	if parts != nil {
		shares = make([]float32, len(parts))
	}
	percent := 100 * r.space.Cosine(a, b, shares)
	if parts != nil {
		for i, level := range r.comparer.AppendPattern(nil, a, b) {
			parts[i] = Part{Agreement: level.String(), Weight: 100 * shares[i]}
		}
	}
	// Rounding leaves equal texts a little under 100.
	const rounding = 0.001
	return Score{Percent: percent, IsMatch: percent >= r.least-rounding, Affinity: percent + rounding - r.least}
}
