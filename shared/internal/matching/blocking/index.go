// Package blocking finds the pairs of records that are worth comparing. Their number grows only as the records' does.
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

// Allowed reports whether two records may be a pair.
type Allowed func(a, b compare.Record) bool

// Tokens describes the records to be indexed.
type Tokens struct {
	Records, Count int
	// Append appends a record's tokens, each once. Several goroutines call it.
	Append func(tokens []Token, a compare.Record) []Token
	// Scales multiply what each record shares, so that a long one does not seem near to all. It may be nil.
	Scales []float32
}

// index has the records by their tokens.
type index struct {
	Tokens
	starts   []uint32 // by token: where its postings begin
	postings []compare.Record
}

func newIndex(t Tokens) *index {
	x := &index{Tokens: t, starts: make([]uint32, t.Count+2)}
	var tokens []Token
	for a := range compare.Record(t.Records) {
		tokens = t.Append(tokens[:0], a)
		for _, token := range tokens {
			x.starts[token+2]++
		}
	}
	for token := 2; token < len(x.starts); token++ {
		x.starts[token] += x.starts[token-1]
	}
	x.postings = make([]compare.Record, x.starts[len(x.starts)-1])
	for a := range compare.Record(t.Records) {
		tokens = t.Append(tokens[:0], a)
		for _, token := range tokens {
			x.postings[x.starts[token+1]] = a
			x.starts[token+1]++
		}
	}
	return x
}

func (x *index) having(t Token) []compare.Record { return x.postings[x.starts[t]:x.starts[t+1]] }

// Nearest pairs each record with those that share its rarest tokens. The lists are for Distinct.
func Nearest(ctx context.Context, t Tokens, allowed Allowed) ([][]Pair, error) {
	x := newIndex(t)
	seekers, found := make([]seeker, parallel.Workers()), make([][]Pair, parallel.Workers())
	for i := range seekers {
		seekers[i] = seeker{index: x, sums: make([]float32, t.Records)}
	}
	err := parallel.Each(ctx, t.Records, func(worker, start, end int) {
		for a := compare.Record(start); a < compare.Record(end); a++ {
			seekers[worker].gather(a)
			for _, near := range seekers[worker].best(a, allowed) {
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
func (s *seeker) gather(a compare.Record) {
	s.tokens, s.rarest, s.touched = s.Append(s.tokens[:0], a), s.rarest[:0], s.touched[:0]
	for _, token := range s.tokens {
		s.rarest = append(s.rarest, uint64(len(s.having(token)))<<32|uint64(token))
	}
	slices.Sort(s.rarest)
	left := mostPostings
	for _, token := range s.rarest {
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

// best also clears the sums.
func (s *seeker) best(a compare.Record, allowed Allowed) []neighbour {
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
