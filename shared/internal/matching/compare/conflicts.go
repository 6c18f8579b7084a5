package compare

import "slices"

// Group is some records that are taken for one thing.
type Group struct {
	Members, Columns int
	Key              func(member, column int) string
}

// Conflicts returns, for each member, the columns in which it clearly disagrees with another, or nil if none does.
func (r *Referee) Conflicts(g Group) (conflicts [][]int) {
	keys, agreeing, arePhones := make([]string, g.Members), 0, true
	for column := range g.Columns {
		for member := range keys {
			keys[member] = g.Key(member, column)
		}
		disagreeing := r.disagreeing(keys)
		if len(disagreeing) == 0 {
			if !slices.Contains(keys, "") {
				agreeing++
			}
			continue
		}
		if conflicts == nil {
			conflicts = make([][]int, g.Members)
		}
		for member, key := range keys {
			if _, disagrees := slices.BinarySearch(disagreeing, key); disagrees {
				conflicts[member], arePhones = append(conflicts[member], column), arePhones && isPhone(key)
			}
		}
	}
	if arePhones && agreeing >= leastAgreeingBesidePhone {
		return nil
	}
	return conflicts
}

// disagreeing returns in order the distinct keys that clearly disagree with another.
func (r *Referee) disagreeing(keys []string) (found []string) {
	if !slices.ContainsFunc(keys, func(key string) bool { return key != keys[0] }) {
		return nil
	}
	distinct := slices.Clone(keys)
	slices.Sort(distinct)
	distinct = slices.Compact(distinct)
	step := len(distinct)/(mostRefereed+1) + 1
	for i, key := range distinct {
		for other := i % step; other < len(distinct); other += step {
			if r.Disagree(key, distinct[other]) {
				found = append(found, key)
				break
			}
		}
	}
	return found
}
