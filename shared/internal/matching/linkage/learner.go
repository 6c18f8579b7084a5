package linkage

import (
	"cmp"
	"context"
	"slices"

	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/parallel"
)

// DefaultMinScore makes a pair a match if it is more likely one than not.
const DefaultMinScore = 50

// Learner is a Matcher that learns from the rows themselves what each column's agreement is worth.
type Learner struct {
	records *records
	values  []value

	// These are set by Link.
	IsLearned bool // or else there was too little to learn from
	model     *model
}

// NewLearner is for rows with that many cells, at most MostColumns, from one file or two.
func NewLearner(columns, files int) *Learner {
	return &Learner{records: newRecords(newRows(files), columns)}
}

// Add implements Matcher.
func (l *Learner) Add(file int, cells []string) {
	l.values = l.records.appendValues(l.values[:0], cells)
	if l.records.add(file, l.values) {
		l.records.keep(l.values)
	}
}

// Link implements Matcher.
func (l *Learner) Link(ctx context.Context, options Options) (*Links, error) {
	r := l.records
	r.byKey = nil
	r.seal()
	candidates, err := r.compareCandidates(ctx)
	if err != nil {
		return nil, err
	}
	l.model, l.IsLearned = r.learn(candidates)
	least := float32(cmp.Or(options.MinScore, DefaultMinScore))
	matches, err := l.model.matchesAmong(ctx, candidates, least)
	if err != nil {
		return nil, err
	}
	// Rows with blanks say little of each other, and must not keep their cluster from growing.
	const leeway = 0.8
	found := findings{
		rows:          r.rows,
		scorer:        weigher{l.model, r.newComparer(), least},
		matches:       matches,
		affinity:      func(s Score) float32 { return s.Percent },
		leastAffinity: leeway * least,
	}
	return found.link(ctx, options)
}

// Prior returns the bits of any two rows, before they are compared.
func (l *Learner) Prior() float32 { return float32(l.model.prior) }

// Weight returns the bits that a column's Level counts for, on average over the records.
func (l *Learner) Weight(column int, level Level) float32 {
	c := l.records.columns[column]
	var sum float64
	for v := value(1); int(v) < c.values(); v++ {
		sum += float64(c.counts[v]) * float64(l.model.weightOf(column, level, v, v))
	}
	return float32(sum / float64(max(c.filled, 1)))
}

func (r *records) compareCandidates(ctx context.Context) (compared, error) {
	pairs, err := r.candidates(ctx, r.mayPair)
	if err != nil {
		return compared{}, err
	}
	patterns := make([]pattern, len(pairs))
	comparers := make([]*comparer, parallel.Workers())
	for i := range comparers {
		comparers[i] = r.newComparer()
	}
	err = parallel.Each(ctx, len(pairs), func(worker, start, end int) {
		for i := start; i < end; i++ {
			patterns[i] = comparers[worker].pattern(pairs[i].records())
		}
	})
	return compared{pairs, patterns}, err
}

func (m *model) matchesAmong(ctx context.Context, candidates compared, least float32) ([]cluster.Edge, error) {
	found := make([][]cluster.Edge, parallel.Workers())
	err := parallel.Each(ctx, len(candidates.pairs), func(worker, start, end int) {
		for i := start; i < end; i++ {
			a, b := candidates.pairs[i].records()
			weight := m.explain(a, b, candidates.patterns[i], nil)
			if percent(candidates.patterns[i], weight) >= least {
				found[worker] = append(found[worker], cluster.Edge{A: a, B: b, Score: weight})
			}
		}
	})
	return slices.Concat(found...), err
}

// percent is sure of rows that have every column filled and equal, however common their values are.
func percent(p pattern, weight float32) float32 {
	const allEqual = pattern(0)
	if p == allEqual {
		return 100
	}
	return 100 * probability(weight)
}

// weigher is a model's scorer.
type weigher struct {
	model    *model
	comparer *comparer
	least    float32
}

func (w weigher) score(a, b record, parts []Part) Score {
	a, b = min(a, b), max(a, b) // as the candidates were compared
	var weights [MostColumns]float32
	p := w.comparer.pattern(a, b)
	sureness := percent(p, w.model.explain(a, b, p, weights[:]))
	for i := range parts {
		parts[i] = Part{Agreement: p.at(i).String(), Weight: weights[i]}
	}
	return Score{Percent: sureness, IsMatch: sureness >= w.least}
}
