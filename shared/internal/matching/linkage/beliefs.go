package linkage

import "slices"

// beliefs returns how probable it is that each pair is a match. While the model learns, the pairs
// that only resemble each other get a small share at most. Or else they would teach it that resemblance is enough.
func (m *model) beliefs(few compared, learns bool) []float64 {
	const mostShare = 0.1 // of the exemplary ones
	beliefs, isExemplary := make([]float64, len(few.pairs)), make([]bool, len(few.pairs))
	var exemplary, others float64
	isVaried := m.variedColumns()
	for at, p := range few.patterns {
		a, b := few.pairs[at].records()
		beliefs[at] = float64(probability(m.explain(a, b, p, nil)))
		if isExemplary[at] = m.isExemplary(p, isVaried); isExemplary[at] {
			exemplary += beliefs[at]
		} else {
			others += beliefs[at]
		}
	}
	for at := range beliefs {
		if learns && !isExemplary[at] && others > mostShare*exemplary {
			beliefs[at] *= mostShare * exemplary / others
		}
	}
	return beliefs
}

// variedColumns returns, by column, whether it has at least a tenth as many values as any other.
func (r *records) variedColumns() (isVaried []bool) {
	most := slices.MaxFunc(r.columns, func(a, b *column) int { return a.values() - b.values() }).values()
	for _, c := range r.columns {
		isVaried = append(isVaried, 10*c.values() > most)
	}
	return isVaried
}

// isExemplary reports whether a pair is equal in some column, agrees in half of them, and in a varied one.
// There a slip counts only among words: a code that is almost another is mostly the next one.
func (r *records) isExemplary(p pattern, isVaried []bool) bool {
	var filled, agreeing int
	var hasEqual, isTelling bool
	for i, c := range r.columns {
		level := p.at(i)
		if isConstant := c.values() <= 2; level == Blank || isConstant {
			continue
		}
		filled++
		if level <= Almost || level == Swapped {
			agreeing++
		}
		hasEqual = hasEqual || level == Equal
		isTelling = isTelling || isVaried[i] && (level == Equal || level == Almost && !c.hasCodes())
	}
	return hasEqual && isTelling && 2*agreeing >= filled
}
