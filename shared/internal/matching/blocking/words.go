package blocking

import (
	"context"
	"slices"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/parallel"
	"dqs/shared/internal/text"
)

// endLength is how much of a word's start or end is a token of its own. A typo leaves one of the two whole.
const endLength = 4

// ByWords returns the pairs of records that share rare words, or are neighbours when the table is sorted.
func ByWords(ctx context.Context, t *compare.Table, among Among) ([]Pair, error) {
	var nearest, neighbours [][]Pair
	err := parallel.Both(func() (err error) {
		nearest, err = Nearest(ctx, newVocabulary(t).ofRecords(), among)
		return err
	}, func() error {
		for first := 0; first < len(t.Columns) && ctx.Err() == nil; first++ {
			neighbours = append(neighbours, sortedNeighbours(t, first, among))
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return nil, err
	}
	return Distinct(append(nearest, neighbours...), t.Len()), nil
}

// vocabulary numbers the tokens. A word is the same token in every column, so that swapped cells are found.
type vocabulary struct {
	words  *text.Set
	tokens [][3]Token // by word: itself, its start and its end
	ends   [2]map[string]Token
	count  Token

	table     *compare.Table
	ofValues  [][]Token  // by column: the tokens of all its values, end to end
	valueEnds [][]uint32 // by column and value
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
		for side, letters := range endsOf(word) {
			v.tokens[id][1+side] = v.end(side, letters)
		}
	}
	return append(tokens, v.tokens[id][:]...)
}

// endsOf returns a word's start and its end, or nothing if it is too short.
func endsOf(word string) []string {
	runes := []rune(word)
	if len(runes) < endLength {
		return nil
	}
	return []string{string(runes[:endLength]), string(runes[len(runes)-endLength:])}
}

func (v *vocabulary) end(side int, letters string) Token {
	token, isKnown := v.ends[side][letters]
	if !isKnown {
		token = v.newToken()
		v.ends[side][letters] = token
	}
	return token
}

// newVocabulary makes a token of each word, of its start and its end, and of each value of several words.
func newVocabulary(t *compare.Table) *vocabulary {
	v := &vocabulary{table: t, words: text.NewSet(), tokens: make([][3]Token, 1), ends: [2]map[string]Token{{}, {}}}
	var words []string
	for _, c := range t.Columns {
		var tokens []Token
		ends := make([]uint32, c.Values()+1)
		for value := compare.Value(1); int(value) < c.Values(); value++ {
			if words = c.AppendWords(words[:0], value); len(words) > 1 {
				tokens = append(tokens, v.newToken())
			}
			for _, word := range words {
				tokens = v.appendTokens(tokens, word)
			}
			ends[value+1] = uint32(len(tokens))
		}
		v.ofValues, v.valueEnds = append(v.ofValues, tokens), append(v.valueEnds, ends)
	}
	return v
}

func (v *vocabulary) ofValue(column int, value compare.Value) []Token {
	return v.ofValues[column][v.valueEnds[column][value]:v.valueEnds[column][value+1]]
}

func (v *vocabulary) ofRecords() Tokens {
	appendOf := func(tokens []Token, a compare.Record) []Token {
		for i, c := range v.table.Columns {
			tokens = append(tokens, v.ofValue(i, c.Cells[a])...)
		}
		return tokens
	}
	return Tokens{Records: v.table.Len(), Count: int(v.count), Append: appendOf}
}

// sortedNeighbours sorts the records, from one column on. That brings together
// those that share no rare token, but only a rare combination of common ones.
func sortedNeighbours(t *compare.Table, first int, among Among) (pairs []Pair) {
	order := make([]compare.Record, t.Len())
	for i := range order {
		order[i] = compare.Record(i)
	}
	for i := range slices.Backward(t.Columns) {
		order = SortByCell(order, t.Columns[(first+i)%len(t.Columns)])
	}
	cells := t.Columns[first].Cells
	for i := 1; i < len(order); i++ {
		a, b := order[i-1], order[i]
		if (among.Seeks(a) || among.Seeks(b)) && cells[a] != 0 && cells[a] == cells[b] && among.Allowed(a, b) {
			pairs = append(pairs, PairOf(a, b))
		}
	}
	return pairs
}
