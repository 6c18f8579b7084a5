package similar

import "slices"

// side is one value's words while they are aligned with another's.
type side struct {
	terms   []*term
	matched []float32 // how well each is accounted for
}

func (s *side) reset() {
	s.matched = append(s.matched[:0], make([]float32, len(s.terms))...)
}

// covered returns the share of the side's weight that is matched, and the share in words that have no match at all.
func (s *side) covered() (share, lacking float32) {
	var total float32
	for i, t := range s.terms {
		total += t.weight
		share += t.weight * s.matched[i]
		if s.matched[i] == 0 {
			lacking += t.weight
		}
	}
	return share / total, lacking / total
}

func (s *side) lacks(k kind) bool {
	for i, t := range s.terms {
		if t.kind == k && s.matched[i] == 0 {
			return true
		}
	}
	return false
}

func (s *side) has(k kind) bool {
	return slices.ContainsFunc(s.terms, func(t *term) bool { return t.kind == k })
}

// clashes reports whether both sides have numbers of kind k, and those numbers differ.
func clashes(a, b *side, k kind) bool { return a.has(k) && b.has(k) && (a.lacks(k) || b.lacks(k)) }

// align pairs up the words, the surest pairs first. It reports whether the two values can be the same: some word links
// them, and no number tells them apart.
func align(a, b *side) (tied bool) {
	a.reset()
	b.reset()
	for i, t := range a.terms {
		for j, other := range b.terms {
			if t == other && b.matched[j] == 0 {
				a.matched[i], b.matched[j] = 1, 1
				tied = true
				break
			}
		}
	}
	if clashes(a, b, number) || clashes(a, b, roman) {
		return false
	}
	tied = alignRuns(a, b) || tied
	tied = alignRuns(b, a) || tied
	for i, t := range a.terms {
		if a.matched[i] > 0 {
			continue
		}
		partner := -1
		for j, other := range b.terms {
			if b.matched[j] > 0 {
				continue
			}
			if like, isSlip := likeness(t, other); like > a.matched[i] {
				a.matched[i], partner = like, j
				tied = tied || isSlip
			}
		}
		if partner >= 0 {
			b.matched[partner] = a.matched[i]
		}
	}
	return tied
}

// alignRuns finds words of one that are several of the other: joined, or their initials.
func alignRuns(one, several *side) (found bool) {
	for i, t := range one.terms {
		for start := 0; start < len(several.terms)-1 && one.matched[i] == 0; start++ {
			if several.matched[start] > 0 || several.terms[start].runes[0] != t.runes[0] || t.kind == number {
				continue
			}
			end, like := several.joinedAs(t.runes, start), float32(1)
			if end < start+2 {
				end, like = several.abbreviatedAs(t.runes, start), asAcronym
				if len(t.runes) == 2 { // Sr is more often Senior than Stud & Racing
					like = asShortened
				}
			}
			for j := start; j < end && end >= start+2; j++ {
				one.matched[i], several.matched[j] = like, max(like, several.matched[j])
				found = true
			}
		}
	}
	return found
}

// joinedAs returns the end of the words from start on that make up whole, or 0.
func (s *side) joinedAs(whole []rune, start int) int {
	for at := start; at < len(s.terms) && s.matched[at] == 0; at++ {
		part := s.terms[at].runes
		if commonStart(whole, part) < len(part) {
			break
		}
		if whole = whole[len(part):]; len(whole) == 0 {
			return at + 1
		}
	}
	return 0
}

// abbreviatedAs is joinedAs for initials, which may leave out short words such as "of".
func (s *side) abbreviatedAs(initials []rune, start int) int {
	const shortWord = 3
	for at := start; at < len(s.terms); at++ {
		switch part := s.terms[at].runes; {
		case part[0] == initials[0] && s.matched[at] == 0:
			if initials = initials[1:]; len(initials) == 0 {
				return at + 1
			}
		case len(part) > shortWord:
			return 0
		}
	}
	return 0
}
