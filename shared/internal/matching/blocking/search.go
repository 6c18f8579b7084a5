package blocking

import (
	"math"
	"slices"
	"sync"

	"dqs/shared/internal/matching/compare"
)

// Search finds the records that are nearest to one from outside. Several goroutines may use it at once.
type Search struct {
	*index
	seekers sync.Pool
}

// NewSearch indexes the records.
func NewSearch(t Tokens) *Search { return &Search{index: newIndex(t)} }

// Nearest returns the records that share the rarest of the tokens.
func (x *Search) Nearest(tokens []Token) (records []compare.Record) {
	const outsider = math.MaxUint32
	s, isPooled := x.seekers.Get().(*seeker)
	if !isPooled {
		s = &seeker{index: x.index, sums: make([]float32, x.Records)}
	}
	defer x.seekers.Put(s)
	s.gather(tokens, outsider)
	for _, near := range s.best(outsider, func(_, _ compare.Record) bool { return true }) {
		records = append(records, near.record)
	}
	return records
}

// havingAll finds the records whose tokens are each too common for Nearest, and rare only together.
func (x *Search) havingAll(tokens []Token) (records []compare.Record) {
	if len(tokens) == 0 {
		return nil
	}
	slices.SortFunc(tokens, func(a, b Token) int { return len(x.having(a)) - len(x.having(b)) })
	for _, a := range x.having(tokens[0]) {
		lacks := func(token Token) bool {
			_, has := slices.BinarySearch(x.having(token), a)
			return !has
		}
		if !slices.ContainsFunc(tokens[1:], lacks) {
			if records = append(records, a); len(records) == nearestKept {
				break
			}
		}
	}
	return records
}

// WordSearch is ByWords for a record from outside.
type WordSearch struct {
	search     *Search
	vocabulary *vocabulary
	dictionary *compare.Dictionary
}

// NewWordSearch returns a WordSearch over a table and its dictionary.
func NewWordSearch(t *compare.Table, d *compare.Dictionary) *WordSearch {
	v := newVocabulary(t)
	return &WordSearch{NewSearch(v.ofRecords()), v, d}
}

// Nearest returns the records nearest to a query, given as one key for each column. It may return a record twice.
func (w *WordSearch) Nearest(keys []string) []compare.Record {
	var tokens, wholeWords []Token
	v := w.vocabulary
	for column, key := range keys {
		if key == "" {
			continue
		}
		tokens = append(tokens, v.ofValue(column, w.dictionary.Value(column, key))...)
		for _, word := range compare.AppendWords(nil, key) {
			if id := v.words.Find(word); id != 0 {
				wholeWords = append(wholeWords, v.tokens[id][0])
			}
			for side, letters := range endsOf(word) {
				if token, isKnown := v.ends[side][letters]; isKnown {
					tokens = append(tokens, token)
				}
			}
		}
	}
	return append(w.search.Nearest(append(tokens, wholeWords...)), w.search.havingAll(wholeWords)...)
}
