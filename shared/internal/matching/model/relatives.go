package model

import (
	"dqs/shared/internal/matching/compare"
)

// relatives finds different things that have a cell in common, with no labels: couples, colleagues, or the flats
// of one house. Errors strike a duplicate's columns at random, whereas relatives always differ in the same ones.
type relatives struct {
	telling []float32 // by column: the mean weight of being equal
	judging columnSet // whose differences count
	worded  columnSet // which have words, and not only numbers
	// identifying are the columns that must agree, if together they tell any two records apart.
	// The user has then said that pairs which agree in them are no relatives, as people who have moved are not.
	identifying columnSet
}

func (m *Model) newRelatives(mustAgree []int) (r relatives) {
	for i, c := range m.table.Columns {
		r.telling = append(r.telling, m.MeanWeight(i, compare.Equal))
		// A column with no value twice may be a row's number, in which duplicates differ too.
		if repeats := c.Values() <= c.Filled; repeats && r.telling[i] >= leastTellingBits {
			r.judging |= 1 << i
		}
		if c.MeanWords() >= leastMeanWords {
			r.worded |= 1 << i
		}
	}
	var together float32
	for _, i := range mustAgree {
		r.identifying, together = r.identifying|1<<i, together+r.telling[i]
	}
	// One column is not enough, since relatives share one.
	if len(mustAgree) < 2 || together < bits(float64(m.table.Len())) {
		r.identifying = 0
	}
	return r
}

// among returns the relatives among pairs that share a column.
func (r relatives) among(pairs []compare.Pattern, shared int) (found []compare.Pattern) {
	numbered := 0
	for _, p := range pairs {
		if r.hasOtherNumber(p) {
			numbered++
		}
	}
	telltale, areNumbered := r.telltale(pairs), float64(numbered) >= leastNumbered*float64(len(pairs))
	for _, p := range pairs {
		differsSo := telltale != 0 && r.differing(p)&telltale == telltale && r.differEnough(p, shared)
		if (differsSo || areNumbered && r.hasOtherNumber(p)) && !r.isIdentified(p) {
			found = append(found, p)
		}
	}
	return found
}

// telltale returns the columns in which the most relatives differ. Those are two that usually
// differ together, as a couple's first names and birthdays do, or one that nearly always differs.
func (r relatives) telltale(pairs []compare.Pattern) (columns columnSet) {
	var both [compare.MostColumns][compare.MostColumns]float64 // how often two columns differ, or one
	for _, p := range pairs {
		differing := r.differing(p)
		for i := range p {
			for k := i; differing.has(i) && k < len(p); k++ {
				if differing.has(k) {
					both[i][k]++
				}
			}
		}
	}
	most := 0.0
	for i := range r.telling {
		for k := i; k < len(r.telling); k++ {
			needed := differTogether * (both[i][i] + both[k][k] - both[i][k])
			if i == k {
				needed = differsAlone * float64(len(pairs))
			}
			if both[i][k] > max(needed, most) {
				columns, most = 1<<i|1<<k, both[i][k]
			}
		}
	}
	return columns
}

func (r relatives) differing(p compare.Pattern) (columns columnSet) {
	for i, level := range p {
		if level.Differs() {
			columns |= 1 << i
		}
	}
	return columns & r.judging
}

// differEnough keeps a minor column, which two files may each spell in their own way, from parting all pairs.
func (r relatives) differEnough(p compare.Pattern, shared int) bool {
	var differing, alike float32
	for i, level := range p {
		switch {
		case level.Differs():
			differing += r.telling[i]
		case isAlike(level) && i != shared:
			alike += r.telling[i]
		}
	}
	return differing >= leastDifferingPart*alike
}

func (r relatives) hasOtherNumber(p compare.Pattern) bool {
	for i, level := range p {
		if (level == compare.OtherNumber || level == compare.OtherSuffix) && r.worded.has(i) {
			return true
		}
	}
	return false
}

func (r relatives) isIdentified(p compare.Pattern) bool {
	for i, level := range p {
		if r.identifying.has(i) && !isAlike(level) {
			return false
		}
	}
	return r.identifying != 0
}
