package tfidf

import (
	"context"
	"math"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
)

// Candidates returns the pairs that share rare trigrams or rare words. In a large file, few trigrams are rare.
func (s *Space) Candidates(ctx context.Context, among blocking.Among) ([]blocking.Pair, error) {
	found, err := blocking.Nearest(ctx, s.tokens(), among)
	if err != nil {
		return nil, err
	}
	byWords, err := blocking.ByWords(ctx, s.table, among)
	return blocking.Distinct(append(found, byWords), len(s.vectors)), err
}

func (s *Space) tokens() blocking.Tokens {
	tokens := blocking.Tokens{Records: len(s.vectors), Count: len(s.trigrams)}
	tokens.Append = func(all []blocking.Token, a compare.Record) []blocking.Token {
		for _, e := range s.vectors[a] {
			all = append(all, e.trigram)
		}
		return all
	}
	for _, vector := range s.vectors {
		tokens.Scales = append(tokens.Scales, float32(1/math.Sqrt(float64(1+len(vector)))))
	}
	return tokens
}

// NewSearch returns a function that finds the records which share rare trigrams with the keys of one from outside.
func (s *Space) NewSearch() func(keys []string) []compare.Record {
	search := blocking.NewSearch(s.tokens())
	return func(keys []string) []compare.Record {
		own := numbering{}
		for _, key := range keys {
			own.appendTrigrams(nil, key, 0)
		}
		var tokens []blocking.Token
		for letters := range own {
			if trigram, isKnown := s.trigrams[letters]; isKnown {
				tokens = append(tokens, trigram)
			}
		}
		return search.Nearest(tokens)
	}
}
