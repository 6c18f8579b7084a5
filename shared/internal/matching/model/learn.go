package model

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
)

// Options are for Learn.
type Options struct {
	// MustAgree has the columns in which the rows of one thing never clearly differ.
	MustAgree []int
	// Seed chooses the random pairs.
	Seed uint64
}

// Learn fits a model to the candidates by expectation maximization.
func Learn(ctx context.Context, t *compare.Table, candidates []blocking.Pair, options Options) (*Model, error) {
	random := rand.New(rand.NewPCG(options.Seed, 1))
	m := &Model{table: t, columns: make([]column, len(t.Columns)), seed: options.Seed}
	chance, err := newSample(ctx, t, randomPairs(t, random), 1)
	if err != nil {
		return nil, err
	}
	few, err := sampleOf(ctx, t, candidates)
	if err != nil {
		return nil, err
	}
	l := learner{Model: m, candidates: few, patterns: few.patterns(), chance: m.chanceIn(chance)}
	l.start()
	if err := m.findFollowers(ctx, random, options.MustAgree); err != nil {
		return nil, err
	}
	if t.Len() >= leastRecords && len(t.Columns) >= leastColumns {
		l.fit()
	}
	return m, context.Cause(ctx)
}

// Refine learns again from the clusters of two or more records that the model has given.
//
// A thing with many rows makes its own values look common, so term frequencies are now counted in things.
// And m now takes in the pairs that belong together only through other rows.
func (m *Model) Refine(ctx context.Context, clusters [][]compare.Record) error {
	pairs, standsFor := pairsWithin(m.table, clusters, rand.New(rand.NewPCG(m.seed, 2)))
	within, err := newSample(ctx, m.table, pairs, standsFor)
	if err != nil {
		return err
	}
	t := newTally(len(m.columns))
	for _, p := range within.patterns() {
		t.add(p, 1, standsFor)
	}
	m.setM(t)
	m.expect(t.matches)
	return m.CountTerms(ctx, clusters, true)
}

// CountTerms measures the term frequencies in things, each of which is a cluster or a record that is in none.
// If the clusters are complete, a match is one thing. Otherwise it may still be two.
func (m *Model) CountTerms(ctx context.Context, clusters [][]compare.Record, areComplete bool) error {
	own := int32(2)
	if areComplete {
		own = 1
	}
	return parallel.Each(ctx, len(m.columns), func(_, start, end int) {
		for i := start; i < end; i++ {
			cells := m.table.Columns[i]
			m.columns[i].measureRarity(cells, countThings(m.table, cells, clusters), own)
		}
	})
}

type learner struct {
	*Model
	candidates sample
	patterns   []compare.Pattern // the candidates'
	chance     []shares          // by column: how random pairs agree
}

// start gives the model its default m, with u and the term frequencies from the file.
func (l learner) start() {
	for i := range l.columns {
		l.columns[i].m, l.columns[i].u = defaultM, l.chance[i]
		l.columns[i].u[compare.Equal] = 1.0 / imaginedPairs // until the matches are taken out of it
		l.order = append(l.order, i)
	}
	l.expect(float64(l.table.Len()) / recordsPerMatch)
	l.weighByDefault()
	l.setU(l.tally(l.beliefs()))
	l.weighByDefault()
	telling := make([]float32, len(l.columns))
	for i := range telling {
		telling[i] = l.MeanWeight(i, compare.Equal)
	}
	slices.SortStableFunc(l.order, func(a, b int) int { return cmp.Compare(telling[b], telling[a]) })
}

func (l learner) weighByDefault() {
	const ownRecords = 2
	for i, cells := range l.table.Columns {
		l.columns[i].measureRarity(cells, countThings(l.table, cells, nil), ownRecords)
		l.columns[i].deriveWeights(false)
	}
}

// fit goes back to the default weights if it finds too few matches.
func (l learner) fit() {
	defaults := slices.Clone(l.columns)
	isClear := clearMatches(l.table, l.patterns)
	var t tally
	for range emRounds {
		beliefs := l.beliefs()
		discountLookalikes(beliefs, isClear)
		t = l.tally(beliefs)
		l.setU(t)
		l.setM(t)
		l.expect(t.matches)
	}
	if l.IsLearned = t.matches >= leastMatches; !l.IsLearned {
		l.columns = defaults
		l.expect(max(t.matches, unlearnedMatches))
	}
}

// expect sets the prior for that many matches.
func (m *Model) expect(matches float64) {
	matches = max(matches, 1)
	m.Prior = bits(matches / max(m.table.Pairs()-matches, matches))
}

// beliefs returns how probable it is that each candidate is a match.
func (l learner) beliefs() []float64 {
	beliefs := make([]float64, len(l.patterns))
	var parts Parts
	for at, p := range l.patterns {
		a, b := l.candidates.pairs[at].Records()
		beliefs[at] = float64(Probability(l.Weigh(a, b, p, &parts)))
	}
	return beliefs
}

func (l learner) tally(beliefs []float64) tally {
	t := newTally(len(l.columns))
	for at, p := range l.patterns {
		t.add(p, beliefs[at], l.candidates.standsFor)
	}
	return t
}

// setU estimates u from the random pairs, less the matches among them. Rare agreement hardly occurs in random pairs, so
// it is also measured in the candidates, which have nearly all of it.
func (l learner) setU(t tally) {
	for i, cells := range l.table.Columns {
		filled := float64(cells.Filled) / float64(max(l.table.Len(), 1))
		pairs := max(l.table.Pairs()*filled*filled, 1)
		for level, chance := range l.chance[i] {
			inRandomPairs, inCandidates := chance-t.inMatches[i][level]/pairs, t.inOthers[i][level]/pairs
			l.columns[i].u[level] = max(inRandomPairs, inCandidates, leastChanceLeft*chance)
		}
	}
}

// chanceIn returns how the cells of random pairs agree, by column.
func (m *Model) chanceIn(random sample) []shares {
	seen, pairs := make([]shares, len(m.columns)), m.table.Pairs()
	for _, p := range random.patterns() {
		for i, level := range p {
			seen[i].add(level, 1)
		}
	}
	for i := range seen {
		seen[i][compare.Different]++
		seen[i] = seen[i].normalized()
		seen[i][compare.Almost] *= pairs / (pairs + unlikePairs)
		seen[i][compare.Similar] *= pairs / (pairs + unlikePairs)
		for level := range seen[i] {
			seen[i][level] = max(seen[i][level], 1/max(pairs, imaginedPairs))
		}
	}
	return seen
}
