// Package blocking finds the pairs of records that are worth comparing. The number of pairs grows only linearly with
// the number of records.
package blocking

import (
	"context"
	"math"
	"slices"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
)

const (
	// nearestKept is how many others each record is compared with. Larger clusters are found through their members.
	nearestKept = 25
	// mostPostings is how many entries of the index are read for one record, so that no common word makes it slow.
	mostPostings = 1000
)

// Token is something that two records can share. Tokens are numbered from 0.
type Token = uint32

// Among says which pairs are wanted.
type Among struct {
	// Allowed reports whether two records may be a pair.
	Allowed func(a, b compare.Record) bool
	// Seekers has, by record, whether its pairs are wanted. It is nil if all are.
	Seekers []bool
}

// Seeks reports whether a record's pairs are wanted.
func (s Among) Seeks(a compare.Record) bool { return s.Seekers == nil || s.Seekers[a] }

// Tokens describes the records to be indexed.
type Tokens struct {
	Records, Count int
	// Append appends a record's tokens, and may repeat one. Several goroutines call it.
	Append func(tokens []Token, a compare.Record) []Token
	// Scales multiply what each record shares, so that a long one does not seem near to all. It may be nil.
	Scales []float32
}

// sharedWith leaves out the tokens that no seeker has, since indexing them is most of the work for a few seekers.
// It gathers the rest once, on all cores, because the index goes through the records twice on one.
func (t Tokens) sharedWith(ctx context.Context, seekers []bool) (Tokens, error) {
	if !slices.Contains(seekers, false) {
		return t, nil
	}
	wanted := t.ofSeekers(seekers)
	shared := make([][]Token, t.Records)
	err := parallel.Each(ctx, t.Records, func(_, start, end int) {
		var tokens []Token
		for a := start; a < end; a++ {
			tokens = t.Append(tokens[:0], compare.Record(a))
			shared[a] = slices.Clone(wanted.filter(tokens))
		}
	})
	t.Append = func(tokens []Token, a compare.Record) []Token { return append(tokens, shared[a]...) }
	return t, err
}

// tokenSet has one bit for each token.
type tokenSet []uint64

func (t Tokens) ofSeekers(seekers []bool) tokenSet {
	var tokens []Token
	set := make(tokenSet, t.Count/64+1)
	for a, seeks := range seekers {
		if seeks {
			tokens = t.Append(tokens[:0], compare.Record(a))
			for _, token := range tokens {
				set[token/64] |= 1 << (token % 64)
			}
		}
	}
	return set
}

// filter keeps, in place, the tokens that are in the set. It has no branch, since none could be predicted.
func (s tokenSet) filter(tokens []Token) []Token {
	kept := 0
	for _, token := range tokens {
		tokens[kept] = token
		kept += int(s[token/64] >> (token % 64) & 1)
	}
	return tokens[:kept]
}

// index has the records by their tokens.
type index struct {
	Tokens
	starts   []uint32 // by token: where its postings begin
	postings []compare.Record
}

func newIndex(t Tokens) *index {
	// Each token's counter is beside the last record that had it, so that passing over a repeat costs nothing.
	type counter struct{ next, lastRecord uint32 }
	x, counters := &index{Tokens: t, starts: make([]uint32, t.Count+1)}, make([]counter, t.Count)
	eachPosting := func(visit func(at uint32, a compare.Record)) {
		var tokens []Token
		for a := range compare.Record(t.Records) {
			tokens = t.Append(tokens[:0], a)
			for _, token := range tokens {
				if c := &counters[token]; c.lastRecord != a+1 {
					visit(c.next, a)
					*c = counter{c.next + 1, a + 1}
				}
			}
		}
	}
	eachPosting(func(uint32, compare.Record) {})
	for token, c := range counters {
		x.starts[token+1], counters[token] = x.starts[token]+c.next, counter{next: x.starts[token]}
	}
	x.postings = make([]compare.Record, x.starts[t.Count])
	eachPosting(func(at uint32, a compare.Record) { x.postings[at] = a })
	return x
}

func (x *index) having(t Token) []compare.Record { return x.postings[x.starts[t]:x.starts[t+1]] }

// Nearest pairs each record with those that share its rarest tokens. The lists are for Distinct.
func Nearest(ctx context.Context, t Tokens, among Among) ([][]Pair, error) {
	shared, err := t.sharedWith(ctx, among.Seekers)
	if err != nil {
		return nil, err
	}
	x := newIndex(shared)
	seekers, found := make([]seeker, parallel.Workers()), make([][]Pair, parallel.Workers())
	for i := range seekers {
		seekers[i] = seeker{index: x, sums: make([]float32, t.Records)}
	}
	err = parallel.Each(ctx, t.Records, func(worker, start, end int) {
		for a := compare.Record(start); a < compare.Record(end); a++ {
			if !among.Seeks(a) {
				continue
			}
			s := &seekers[worker]
			s.tokens = s.Append(s.tokens[:0], a)
			s.gather(s.tokens, a)
			for _, near := range s.best(a, among.Allowed) {
				found[worker] = append(found[worker], PairOf(a, near.record))
			}
		}
	})
	return found, err
}

// seeker finds a record's nearest others. It is for one goroutine.
type seeker struct {
	*index
	tokens  []Token
	rarest  []uint64  // a token's number of postings, and then the token
	sums    []float32 // by record
	touched []compare.Record
	kept    []neighbour
}

type neighbour struct {
	record compare.Record
	score  float32
}

// gather adds up what each other record shares with this one.
func (s *seeker) gather(tokens []Token, a compare.Record) {
	s.rarest, s.touched = s.rarest[:0], s.touched[:0]
	for _, token := range tokens {
		s.rarest = append(s.rarest, uint64(len(s.having(token)))<<32|uint64(token))
	}
	slices.Sort(s.rarest)
	left := mostPostings
	for _, token := range slices.Compact(s.rarest) {
		others := s.having(Token(token))
		weight := float32(math.Log(1 + float64(s.Records)/float64(len(others))))
		if len(others) > left && len(s.touched) > 1 {
			return
		}
		others = around(others, a, left)
		left -= len(others)
		for _, b := range others {
			if s.sums[b] == 0 {
				s.touched = append(s.touched, b)
			}
			s.sums[b] += weight
		}
	}
}

// around returns that many of the postings, for a record that shares nothing but common tokens.
func around(postings []compare.Record, a compare.Record, most int) []compare.Record {
	if len(postings) <= most {
		return postings
	}
	at, _ := slices.BinarySearch(postings, a)
	start := min(max(at-most/2, 0), len(postings)-most)
	return postings[start : start+most]
}

// best returns the allowed records that share the most with a, and clears the sums.
func (s *seeker) best(a compare.Record, allowed func(a, b compare.Record) bool) []neighbour {
	s.kept = s.kept[:0]
	for _, b := range s.touched {
		score := s.sums[b]
		if s.sums[b] = 0; s.Scales != nil {
			score *= s.Scales[b]
		}
		if len(s.kept) == nearestKept && score <= s.kept[nearestKept-1].score || b == a || !allowed(a, b) {
			continue
		}
		if len(s.kept) < nearestKept {
			s.kept = append(s.kept, neighbour{})
		}
		at := len(s.kept) - 1
		for ; at > 0 && s.kept[at-1].score < score; at-- {
			s.kept[at] = s.kept[at-1]
		}
		s.kept[at] = neighbour{b, score}
	}
	return s.kept
}
