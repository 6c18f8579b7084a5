package linkage

import (
	"cmp"
	"context"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/tfidf"
)

// Loose is a Matcher for free text, in which rows match if they resemble each other.
type Loose struct{ *collector }

// NewLoose returns a Loose matcher that has no rows yet.
func NewLoose(s Shape) *Loose { return &Loose{newCollector(s)} }

// Link implements Matcher.
func (l *Loose) Link(ctx context.Context, options Options) (*Links, error) {
	r, err := l.measure(ctx, options)
	if err != nil {
		return nil, err
	}
	matches, err := r.matches(ctx, blocking.Among{Allowed: l.mayPair})
	if err != nil {
		return nil, err
	}
	return l.findings(options, r.again, matches).link(ctx, options)
}

// Regroup implements SetMatcher.
func (l *Loose) Regroup(ctx context.Context, options Options, earlier Earlier) (*Regrouped, error) {
	r, err := l.measure(ctx, options)
	var matches []cluster.Edge
	if err == nil && !earlier.isSettled() {
		matches, err = r.matches(ctx, l.among(earlier))
	}
	if err != nil {
		return nil, err
	}
	return l.findings(options, r.again, matches).regroup(earlier), context.Cause(ctx)
}

// Finder implements SetMatcher.
func (l *Loose) Finder(ctx context.Context, options Options, _ Earlier) (*Finder, error) {
	r, err := l.measure(ctx, options)
	if err != nil {
		return nil, err
	}
	dictionary := r.table.NewDictionary()
	byWords, byTrigrams := blocking.NewWordSearch(r.table, dictionary), r.space.NewSearch()
	return l.newFinder(func(cells []string) ([]record, scorer) {
		keys := l.keysOf(cells)
		nearest := distinct(append(byWords.Nearest(keys), byTrigrams(keys)...))
		excerpt := dictionary.Excerpt(keys, nearest)
		return nearest, resemblance{tableKeys{excerpt.Table}, r.space.For(excerpt), nil, r.least}
	}), nil
}

func (l *Loose) measure(ctx context.Context, options Options) (resemblance, error) {
	t, err := l.table(ctx, options.Seed)
	if err != nil {
		return resemblance{}, err
	}
	least := float64(looseMinScore)
	if options.OneToOne {
		least = looseOneToOneScore
	}
	return resemblance{tableKeys{t}, tfidf.New(t), nil, float32(cmp.Or(options.MinScore, least))}, nil
}

// resemblance is Loose's scorer. Several goroutines may ask it for scores without their parts.
type resemblance struct {
	tableKeys
	space    *tfidf.Space
	comparer *compare.Comparer // nil if no parts are asked for
	least    float32
}

// again returns a scorer that can also give parts. That scorer is not safe for concurrent use.
func (r resemblance) again() scorer {
	r.comparer = r.table.NewComparer()
	return r
}

func (r resemblance) matches(ctx context.Context, among blocking.Among) ([]cluster.Edge, error) {
	candidates, err := r.space.Candidates(ctx, among)
	if err != nil {
		return nil, err
	}
	return matchesAmong(ctx, candidates, r.again)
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
