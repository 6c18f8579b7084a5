package linkage

import (
	"math"
	"math/rand/v2"
)

// compared is the candidates, each with its pattern.
type compared struct {
	pairs    []pair
	patterns []pattern
}

// sample returns pairs from all over, and how many each stands for.
func (c compared) sample(most int) (compared, float64) {
	step := len(c.pairs)/most + 1
	var few compared
	for i := 0; i < len(c.pairs); i += step {
		few.pairs, few.patterns = append(few.pairs, c.pairs[i]), append(few.patterns, c.patterns[i])
	}
	return few, float64(step)
}

// What it takes to learn from a file.
const (
	leastRecords = 50
	leastMatches = 20
	leastColumns = 2
)

// learn fits a model to the candidates by expectation maximization, with no labels.
// If there is too little to learn from, it keeps what is stated.
func (r *records) learn(candidates compared) (m *model, isLearned bool) {
	const mostSampled, rounds = 200_000, 12
	few, standsFor := candidates.sample(mostSampled)
	random := rand.New(rand.NewPCG(1, 2))
	randomPairs := r.randomPatterns(random)
	m = &model{records: r, given: r.findDependences(random, randomPairs)}
	chance := r.chance(randomPairs)
	m.measureRarity(make([]shares, len(r.columns)))
	assume := func() {
		m.inMatch, m.byLuck = nil, nil
		for i := range r.columns {
			m.inMatch, m.byLuck = append(m.inMatch, stated), append(m.byLuck, chance[i])
		}
		m.expect(max(float64(r.len())/10, 1))
		m.refit(few, standsFor, chance, false)
		m.measureRarity(m.byLuck)
		m.derive()
	}
	assume()
	if r.len() < leastRecords || len(r.columns) < leastColumns {
		return m, false
	}
	var matches float64
	for range rounds {
		matches = m.refit(few, standsFor, chance, true)
	}
	if matches < leastMatches {
		assume()
		m.expect(max(matches, leastMatches/4))
		return m, false
	}
	return m, true
}

// expect sets the prior for that many matches.
func (m *model) expect(matches float64) {
	m.prior = math.Log2(matches / max(m.allPairs()-matches, matches))
	m.derive()
}

// refit is one round. It returns how many of the candidates are probably matches.
func (m *model) refit(few compared, standsFor float64, chance []shares, learns bool) (matches float64) {
	const statedWorth = 20 // pairs
	inMatch, inOthers := make([]shares, len(m.columns)), make([]shares, len(m.columns))
	beliefs := m.beliefs(few, learns)
	for at, p := range few.patterns {
		isMatch := beliefs[at]
		matches += isMatch * standsFor
		for i := range m.columns {
			if level := p.at(i); level != Blank {
				inMatch[i][level] += isMatch * standsFor
				inOthers[i][level] += (1 - isMatch) * standsFor
			}
		}
	}
	for i, c := range m.columns {
		filled := float64(c.filled) / float64(max(m.len(), 1))
		pairs := max(m.allPairs()*filled*filled, 1)
		for level := range levels {
			// Rare agreement hardly shows among random pairs, and the candidates have nearly all of it.
			m.byLuck[i][level] = max(chance[i][level]-inMatch[i][level]/pairs, inOthers[i][level]/pairs, chance[i][level]/10)
			inMatch[i][level] += min(statedWorth*stated[level], 0.01+inMatch[i][level]+inOthers[i][level])
		}
		if learns {
			m.inMatch[i] = mostlyAgreeing(inMatch[i].normalized())
		}
	}
	if learns {
		m.expect(max(matches, 0.1))
	}
	m.derive()
	return matches
}

// mostlyAgreeing keeps a match from coming to mean a pair that agrees in some columns alone.
func mostlyAgreeing(s shares) shares {
	const mostApart = 0.1
	if apart := s[Different] + s[Slightly]; apart > mostApart {
		s[Different] *= mostApart / apart
		s[Slightly] *= mostApart / apart
	}
	return s
}

func (r *records) randomPatterns(random *rand.Rand) (patterns []pattern) {
	const picks, others = 1000, 100
	c := r.newComparer()
	for range min(picks, 4*r.len()) {
		a := record(random.IntN(r.len()))
		for range min(others, r.len()) {
			if b := record(random.IntN(r.len())); a != b && r.mayPair(a, b) {
				patterns = append(patterns, c.pattern(a, b))
			}
		}
	}
	return patterns
}

// chance returns how the cells of two records agree, if the two are picked at random.
func (r *records) chance(random []pattern) []shares {
	// Among few pairs the duplicates themselves would pass for chance, so these are joined by pairs that are nothing alike.
	const unlikePairs = 300
	seen := make([]shares, len(r.columns))
	for i := range seen {
		for _, p := range random {
			if level := p.at(i); level != Blank {
				seen[i][level]++
			}
		}
		seen[i][Different]++
		seen[i] = seen[i].normalized()
		for level := range Level(levels) {
			if level == Almost || level == Similar {
				seen[i][level] *= r.allPairs() / (r.allPairs() + unlikePairs)
			}
			seen[i][level] = max(seen[i][level], 1/max(r.allPairs(), 1e4))
		}
	}
	return seen
}
