package linkage

import (
	"cmp"
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"dqs/shared/internal/parallel"
	"dqs/shared/internal/text"
)

// pair packs two records, the lower first.
type pair uint64

func pairOf(a, b record) pair { return pair(min(a, b))<<32 | pair(max(a, b)) }

func (p pair) records() (a, b record) { return record(p >> 32), record(p) }

// token is what two records can share: a word, a word's start or end, or a value of several words.
type token = uint32

// index has the records by their tokens.
type index struct {
	*records
	ofWord   [][2]token // by word: its start and its end, or 0
	ofValues []token    // by column: where the tokens of its values begin
	starts   []uint32   // by token: where its postings begin
	postings []record
}

func (r *records) newIndex() *index {
	const endLength = 4
	words := r.vocabulary.words
	x := &index{records: r, ofWord: make([][2]token, words.End())}
	next, ends := token(words.End()), [2]map[string]token{{}, {}}
	for id := text.ID(1); id < words.End(); id++ {
		word := words.Text(id)
		if utf8.RuneCountInString(word) < endLength {
			continue
		}
		runes := []rune(word)
		for side, part := range []string{string(runes[:endLength]), string(runes[len(runes)-endLength:])} {
			if ends[side][part] == 0 {
				ends[side][part] = next
				next++
			}
			x.ofWord[id][side] = ends[side][part]
		}
	}
	for _, c := range r.columns {
		x.ofValues = append(x.ofValues, next)
		next += token(c.values())
	}
	x.invert(int(next))
	return x
}

func (x *index) appendTokens(tokens []token, a record) []token {
	for i, c := range x.columns {
		v := c.cells[a]
		if v == 0 {
			continue
		}
		words, _ := c.wordsOf(v)
		if len(words) > 1 {
			tokens = append(tokens, x.ofValues[i]+v)
		}
		for _, word := range words {
			if tokens = append(tokens, token(word)); x.ofWord[word][0] != 0 {
				tokens = append(tokens, x.ofWord[word][:]...)
			}
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}

func (x *index) invert(tokens int) {
	x.starts = make([]uint32, tokens+2)
	var scratch []token
	for a := range record(x.len()) {
		scratch = x.appendTokens(scratch[:0], a)
		for _, t := range scratch {
			x.starts[t+2]++
		}
	}
	for t := 2; t < len(x.starts); t++ {
		x.starts[t] += x.starts[t-1]
	}
	x.postings = make([]record, x.starts[len(x.starts)-1])
	for a := range record(x.len()) {
		scratch = x.appendTokens(scratch[:0], a)
		for _, t := range scratch {
			x.postings[x.starts[t+1]] = a
			x.starts[t+1]++
		}
	}
}

func (x *index) having(t token) []record { return x.postings[x.starts[t]:x.starts[t+1]] }

// seeker finds a record's nearest others. It is for one goroutine.
type seeker struct {
	*index
	tokens  []token
	sums    []float32 // by record
	touched []record
	best    []neighbour
}

type neighbour struct {
	record record
	score  float32
}

// nearest goes by the rarest tokens, and reads a fixed number of postings at most.
func (s *seeker) nearest(a record, allowed func(a, b record) bool) []neighbour {
	const keep, mostPostings = 25, 1000
	s.tokens = s.appendTokens(s.tokens[:0], a)
	slices.SortFunc(s.tokens, func(t, u token) int { return cmp.Or(len(s.having(t))-len(s.having(u)), cmp.Compare(t, u)) })
	s.touched, s.best = s.touched[:0], s.best[:0]
	left := mostPostings
	for _, t := range s.tokens {
		others := s.having(t)
		if left -= len(others); left < 0 {
			break
		}
		weight := float32(math.Log(1 + float64(s.len())/float64(len(others))))
		for _, b := range others {
			if s.sums[b] == 0 {
				s.touched = append(s.touched, b)
			}
			s.sums[b] += weight
		}
	}
	for _, b := range s.touched {
		score := s.sums[b]
		s.sums[b] = 0
		if len(s.best) == keep && score <= s.best[keep-1].score || b == a || !allowed(a, b) {
			continue
		}
		if len(s.best) < keep {
			s.best = append(s.best, neighbour{})
		}
		at := len(s.best) - 1
		for ; at > 0 && s.best[at-1].score < score; at-- {
			s.best[at] = s.best[at-1]
		}
		s.best[at] = neighbour{b, score}
	}
	return s.best
}

// candidates returns the pairs that are worth comparing, in order. Their number grows as the records' does.
func (r *records) candidates(ctx context.Context, allowed func(a, b record) bool) ([]pair, error) {
	x := r.newIndex()
	seekers := make([]*seeker, parallel.Workers())
	found := make([][]pair, len(seekers))
	for i := range seekers {
		seekers[i] = &seeker{index: x, sums: make([]float32, r.len())}
	}
	err := parallel.Each(ctx, r.len(), func(worker, start, end int) {
		for a := record(start); a < record(end); a++ {
			for _, near := range seekers[worker].nearest(a, allowed) {
				found[worker] = append(found[worker], pairOf(a, near.record))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = parallel.Each(ctx, len(r.columns), func(worker, start, end int) {
		for first := start; first < end; first++ {
			found[worker] = r.appendNeighbours(found[worker], first, allowed)
		}
	})
	return r.distinct(found), err
}

// appendNeighbours sorts the records, from one column on. That brings together
// those that share no rare token, but only a rare combination of common ones.
func (r *records) appendNeighbours(pairs []pair, first int, allowed func(a, b record) bool) []pair {
	order := make([]record, r.len())
	for i := range order {
		order[i] = record(i)
	}
	for i := range slices.Backward(r.columns) {
		c := r.columns[(first+i)%len(r.columns)]
		order = byCounting(order, c.values(), func(a record) uint32 { return c.cells[a] })
	}
	cells := r.columns[first].cells
	for i := 1; i < len(order); i++ {
		if a, b := order[i-1], order[i]; cells[a] != 0 && cells[a] == cells[b] && allowed(a, b) {
			pairs = append(pairs, pairOf(a, b))
		}
	}
	return pairs
}

// byCounting sorts by a key under keys, and keeps the order of those that share one.
func byCounting[T any](items []T, keys int, key func(T) uint32) []T {
	next := make([]uint32, keys+1)
	for _, item := range items {
		next[key(item)+1]++
	}
	for k := 1; k < len(next); k++ {
		next[k] += next[k-1]
	}
	sorted := make([]T, len(items))
	for _, item := range items {
		k := key(item)
		sorted[next[k]] = item
		next[k]++
	}
	return sorted
}

func (r *records) distinct(found [][]pair) []pair {
	all := slices.Concat(found...)
	clear(found)
	all = byCounting(all, r.len(), func(p pair) uint32 { return uint32(p >> 32) })
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end]>>32 == all[start]>>32 {
			end++
		}
		slices.Sort(all[start:end])
	}
	return slices.Compact(all)
}
