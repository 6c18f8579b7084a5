package linkage

import (
	"cmp"
	"math"
	"slices"
)

// shares say how often each Level occurs, among the pairs in which neither cell is blank.
type shares [levels]float64

func (s shares) normalized() shares {
	var sum float64
	for _, share := range s {
		sum += share
	}
	for level := range s {
		s[level] /= sum
	}
	return s
}

// stated is what is assumed of two rows that are the same thing, before anything is learned.
var stated = shares{Equal: 0.70, Almost: 0.14, Similar: 0.06, Partly: 0.04, Slightly: 0.025, Different: 0.025, Swapped: 0.01}

// model weighs agreement as Fellegi and Sunter do: by how much more often it occurs
// in a match than by chance. Weights are in bits.
type model struct {
	*records
	prior   float64  // the weight of any pair, before it is compared
	inMatch []shares // by column
	byLuck  []shares
	given   dependences

	weights [][levels]float32 // by column
	equal   [][]float32       // by column and value, since a rare value says more
	// These are by a column that is equal, or alike, and then by the column whose weights that limits.
	ifEqual, ifAlike [][][levels]float32
	inMatchBits      []float32 // by column: of being equal
	order            []int     // the columns, the most telling first
}

func bits(ratio float64) float32 { return float32(math.Log2(ratio)) }

// derive works the weights out.
func (m *model) derive() {
	m.weights, m.ifEqual, m.ifAlike, m.order = nil, nil, nil, nil
	for i := range m.columns {
		m.weights = append(m.weights, weigh(m.inMatch[i], m.byLuck[i]))
		m.ifEqual = append(m.ifEqual, m.ceilings(m.given.ifEqual[i]))
		m.ifAlike = append(m.ifAlike, m.ceilings(m.given.ifAlike[i]))
		m.order = append(m.order, i)
		m.inMatchBits[i] = bits(m.inMatch[i][Equal] + m.inMatch[i][Almost])
	}
	slices.SortStableFunc(m.order, func(a, b int) int { return cmp.Compare(m.weights[b][Equal], m.weights[a][Equal]) })
}

// ceilings weighs a column's agreement against how often other things have it, where that is often.
func (m *model) ceilings(d dependence) [][levels]float32 {
	const often = 0.3
	all := make([][levels]float32, len(d))
	for i, given := range d {
		ceiling, asGood := float32(math.Inf(1)), given[Equal]+given[Almost]
		if asGood > often {
			ceiling = max(bits((m.inMatch[i][Equal]+m.inMatch[i][Almost])/asGood), 0)
		}
		for level := range Level(levels) {
			if level > Almost && level <= Slightly {
				asGood += given[level]
			}
			if level >= Almost && level <= Slightly && asGood > often {
				ceiling = min(ceiling, max(bits(m.inMatch[i][level]/max(given[level], often/3)), 0))
			}
			all[i][level] = ceiling
		}
	}
	return all
}

// weigh pools neighbouring levels wherever less agreement would count for more.
func weigh(inMatch, byLuck shares) (weights [levels]float32) {
	type pool struct {
		inMatch, byLuck float64
		first           Level
	}
	var pools []pool
	for level := Almost; level <= Different; level++ {
		p := pool{inMatch[level], byLuck[level], level}
		for last := len(pools) - 1; last >= 0 && pools[last].inMatch*p.byLuck < p.inMatch*pools[last].byLuck; last-- {
			p = pool{p.inMatch + pools[last].inMatch, p.byLuck + pools[last].byLuck, pools[last].first}
			pools = pools[:last]
		}
		pools = append(pools, p)
	}
	for _, p := range pools {
		for level := p.first; level <= Different; level++ {
			weights[level] = bits(p.inMatch / p.byLuck)
		}
	}
	weights[Equal] = bits(inMatch[Equal] / byLuck[Equal])
	weights[Swapped] = bits(inMatch[Swapped] / byLuck[Swapped])
	return weights
}

// measureRarity finds how unlikely it is that another record has each value.
func (m *model) measureRarity(byLuck []shares) {
	// In a small file a value is rarer than its share says, if it is long and the column's values seldom repeat.
	const leastRecords = 1000
	m.equal = make([][]float32, len(m.columns))
	m.inMatchBits = make([]float32, len(m.columns))
	for i, c := range m.columns {
		filled := float64(max(c.filled, 1))
		m.equal[i] = make([]float32, c.values())
		for v, count := range c.counts {
			byLength := math.Exp2(-lengthBits(c.spelled.At(v)))
			rarest := min(max(1.0/leastRecords, byLength, byLuck[i][Equal]), 1/filled)
			m.equal[i][v] = -bits(float64(max(count-2, 0))/filled + rarest)
		}
	}
}

// lengthBits is the least that a value tells by its length. Beyond ASCII a character often stands for a syllable.
func lengthBits(spelled string) (sum float64) {
	for i := range len(spelled) {
		if sum++; spelled[i] >= 0x80 {
			sum += 2
		}
	}
	return sum
}

// weightOf returns what a column's Level counts for, between two of its values.
func (m *model) weightOf(column int, level Level, a, b value) float32 {
	weight := m.weights[column][level]
	if level != Equal && weight <= 0 {
		return weight
	}
	// A likeness to a common value says no more than that value itself would.
	ifEqual := max(m.inMatchBits[column]+min(m.equal[column][a], m.equal[column][b]), 0)
	if level == Equal {
		return ifEqual
	}
	return min(weight, ifEqual)
}

// explain returns a pair's weight, and puts each column's part in parts unless that is nil.
func (m *model) explain(a, b record, p pattern, parts []float32) float32 {
	sum := float32(m.prior)
	var agreeing [MostColumns]int
	agreed := 0
	for _, i := range m.order {
		level := p.at(i)
		if level == Blank {
			continue
		}
		weight := m.weightOf(i, level, m.columns[i].cells[a], m.columns[i].cells[b])
		for _, other := range agreeing[:agreed] {
			if p.at(other) <= Almost {
				weight = min(weight, m.ifEqual[other][i][level])
			}
			if p.at(other) != Equal {
				weight = min(weight, m.ifAlike[other][i][level])
			}
		}
		if level <= Partly {
			agreeing[agreed] = i
			agreed++
		}
		if sum += weight; parts != nil {
			parts[i] = weight
		}
	}
	return sum
}

func probability(weight float32) float32 { return float32(1 / (1 + math.Exp2(-float64(weight)))) }
