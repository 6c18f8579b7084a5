package blocking

import (
	"context"
	"slices"
	"unicode/utf8"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/text"
)

// endLength is how much of a word's start or end is a token of its own. A typo leaves one of the two whole.
const endLength = 4

// ByWords returns the pairs of records that share rare words, or are neighbours when the table is sorted.
func ByWords(ctx context.Context, t *compare.Table, allowed Allowed) ([]Pair, error) {
	found, err := Nearest(ctx, wordTokens(t), allowed)
	if err != nil {
		return nil, err
	}
	neighbours := make([][]Pair, len(t.Columns))
	err = parallel.Each(ctx, len(t.Columns), func(_, start, end int) {
		for first := start; first < end; first++ {
			neighbours[first] = sortedNeighbours(t, first, allowed)
		}
	})
	return Distinct(append(found, neighbours...), t.Len()), err
}

// vocabulary numbers the tokens. A word is the same token in every column, so that swapped cells are found.
type vocabulary struct {
	words  *text.Set
	tokens [][3]Token // by word: itself, its start and its end
	ends   [2]map[string]Token
	count  Token
}

func (v *vocabulary) newToken() Token {
	v.count++
	return v.count - 1
}

func (v *vocabulary) appendTokens(tokens []Token, word string) []Token {
	id := v.words.Add(word)
	if int(id) == len(v.tokens) {
		own := v.newToken()
		v.tokens = append(v.tokens, [3]Token{own, own, own})
		if utf8.RuneCountInString(word) >= endLength {
			runes := []rune(word)
			v.tokens[id][1] = v.end(0, string(runes[:endLength]))
			v.tokens[id][2] = v.end(1, string(runes[len(runes)-endLength:]))
		}
	}
	return append(tokens, v.tokens[id][:]...)
}

func (v *vocabulary) end(side int, letters string) Token {
	token, isKnown := v.ends[side][letters]
	if !isKnown {
		token = v.newToken()
		v.ends[side][letters] = token
	}
	return token
}

// wordTokens makes a token of each word, of its start and its end, and of each value of several words.
func wordTokens(t *compare.Table) Tokens {
	v := vocabulary{words: text.NewSet(), tokens: make([][3]Token, 1), ends: [2]map[string]Token{{}, {}}}
	ofValues, ends := make([][]Token, len(t.Columns)), make([][]uint32, len(t.Columns))
	var words []string
	for i, c := range t.Columns {
		ends[i] = make([]uint32, c.Values()+1)
		for value := compare.Value(1); int(value) < c.Values(); value++ {
			if words = c.AppendWords(words[:0], value); len(words) > 1 {
				ofValues[i] = append(ofValues[i], v.newToken())
			}
			for _, word := range words {
				ofValues[i] = v.appendTokens(ofValues[i], word)
			}
			ends[i][value+1] = uint32(len(ofValues[i]))
		}
	}
	appendOf := func(tokens []Token, a compare.Record) []Token {
		for i, c := range t.Columns {
			tokens = append(tokens, ofValues[i][ends[i][c.Cells[a]]:ends[i][c.Cells[a]+1]]...)
		}
		slices.Sort(tokens)
		return slices.Compact(tokens)
	}
	return Tokens{Records: t.Len(), Count: int(v.count), Append: appendOf}
}

// sortedNeighbours sorts the records, from one column on. That brings together
// those that share no rare token, but only a rare combination of common ones.
func sortedNeighbours(t *compare.Table, first int, allowed Allowed) (pairs []Pair) {
	order := make([]compare.Record, t.Len())
	for i := range order {
		order[i] = compare.Record(i)
	}
	for i := range slices.Backward(t.Columns) {
		order = SortByCell(order, t.Columns[(first+i)%len(t.Columns)])
	}
	cells := t.Columns[first].Cells
	for i := 1; i < len(order); i++ {
		if a, b := order[i-1], order[i]; cells[a] != 0 && cells[a] == cells[b] && allowed(a, b) {
			pairs = append(pairs, PairOf(a, b))
		}
	}
	return pairs
}
