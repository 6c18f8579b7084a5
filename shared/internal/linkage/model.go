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
	// given is how often other things agree in a column if they do in another, as a town
	// does given its postcode. It is by the other column first, and 0 where that says nothing.
	given [][]float64

	weights     [][levels]float32 // by column
	equal       [][]float32       // by column and value, since a rare value says more
	ceiling     [][]float32       // of an agreement's weight, by the column that agrees too
	inMatchBits []float32         // by column: of being equal
	order       []int             // the columns, the most telling first
}

func bits(ratio float64) float32 { return float32(math.Log2(ratio)) }

// derive works the weights out.
func (m *model) derive() {
	const saysTheSame = 0.3 // of the other things that agree in one column, the share that agree in the other
	m.weights, m.ceiling, m.order = make([][levels]float32, len(m.columns)), make([][]float32, len(m.columns)), nil
	for i := range m.columns {
		m.weights[i] = weigh(m.inMatch[i], m.byLuck[i])
		m.ceiling[i] = make([]float32, len(m.columns))
		for j, rate := range m.given[i] {
			m.ceiling[i][j] = float32(math.Inf(1))
			if rate > saysTheSame {
				m.ceiling[i][j] = max(bits((m.inMatch[j][Equal]+m.inMatch[j][Almost])/rate), 0)
			}
		}
		m.order = append(m.order, i)
		m.inMatchBits[i] = bits(m.inMatch[i][Equal] + m.inMatch[i][Almost])
	}
	slices.SortStableFunc(m.order, func(a, b int) int { return cmp.Compare(m.weights[b][Equal], m.weights[a][Equal]) })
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
			byLength := math.Exp2(-float64(len(c.spelled.At(v))))
			rarest := min(max(1.0/leastRecords, byLength, byLuck[i][Equal]), 1/filled)
			m.equal[i][v] = -bits(float64(max(count-2, 0))/filled + rarest)
		}
	}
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
			weight = min(weight, m.ceiling[other][i])
		}
		if level <= Almost {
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
