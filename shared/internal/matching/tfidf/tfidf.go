// Package tfidf measures how much free texts resemble each other: by the cosine of
// their letter trigrams, each weighted by its term frequency and inverse document frequency.
package tfidf

import (
	"cmp"
	"math"
	"slices"

	"dqs/shared/internal/matching/blocking"
	"dqs/shared/internal/matching/compare"
)

// longestRead is how many characters of a cell are read, which bounds the work for a pair.
const longestRead = 1000

// leastTrigrams is what a mostly blank row needs to match at all.
// Rows that have only a town or a brand are not one thing.
const leastTrigrams = 16

// Space has a vector for each record of a table. Several goroutines may use it at once.
type Space struct {
	table    *compare.Table
	vectors  [][]entry // by record
	trigrams numbering
	idf      []float32 // by trigram
}

// entry is a trigram of one record. A record's are in order, and their weights have a length of 1.
type entry struct {
	trigram blocking.Token
	weight  float32
	column  uint8 // the first that has it
}

// New reads all of a record's cells as one text, since a model number may be in a title here and a description there.
func New(t *compare.Table) *Space {
	s := unweighed(t)
	for _, vector := range s.vectors {
		for _, e := range vector {
			s.idf[e.trigram]++
		}
	}
	for trigram, records := range s.idf {
		s.idf[trigram] = s.idfOf(records)
	}
	s.weigh()
	return s
}

// For returns the space of an excerpt of its table, in which trigrams weigh the same.
func (s *Space) For(e compare.Excerpt) *Space {
	small := unweighed(e.Table)
	for letters, trigram := range small.trigrams {
		small.idf[trigram] = s.idfOf(1)
		if original, isKnown := s.trigrams[letters]; isKnown {
			small.idf[trigram] = s.idf[original]
		}
	}
	small.weigh()
	return small
}

func unweighed(t *compare.Table) *Space {
	s := &Space{table: t, vectors: make([][]entry, t.Len()), trigrams: numbering{}}
	var found []entry
	for a := range s.vectors {
		found = found[:0]
		for i, c := range t.Columns {
			found = s.trigrams.appendTrigrams(found, c.Key(c.Cells[a]), uint8(i))
		}
		if len(found) >= leastTrigrams || !t.IsMostlyBlank(compare.Record(a)) {
			s.vectors[a] = slices.Clone(counted(found))
		}
	}
	s.idf = make([]float32, len(s.trigrams))
	return s
}

func (s *Space) idfOf(records float32) float32 {
	return float32(math.Log(float64(len(s.vectors)+1) / float64(max(records, 1))))
}

// numbering gives each trigram a token.
type numbering map[[3]rune]blocking.Token

// appendTrigrams passes over the spaces, so that "MP 980" is "MP980".
// It marks the two ends, so that a short text has some.
func (n numbering) appendTrigrams(found []entry, key string, column uint8) []entry {
	const end = '\n'
	if key == "" {
		return found
	}
	window, read := [3]rune{2: end}, 0
	for _, r := range key + string(end) {
		if r == ' ' {
			continue
		}
		if window, read = [3]rune{window[1], window[2], r}, read+1; read == 1 {
			continue
		}
		token, isKnown := n[window]
		if !isKnown {
			token = blocking.Token(len(n))
			n[window] = token
		}
		if found = append(found, entry{token, 1, column}); read == longestRead {
			break
		}
	}
	return found
}

// counted sorts the trigrams, and makes one entry of those that are the same.
func counted(found []entry) []entry {
	slices.SortFunc(found, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.trigram, b.trigram), cmp.Compare(a.column, b.column))
	})
	distinct := found[:0]
	for _, e := range found {
		if last := len(distinct) - 1; last >= 0 && distinct[last].trigram == e.trigram {
			distinct[last].weight++
		} else {
			distinct = append(distinct, e)
		}
	}
	return distinct
}

func (s *Space) weigh() {
	for _, vector := range s.vectors {
		var squares float64
		for i := range vector {
			vector[i].weight *= s.idf[vector[i].trigram]
			squares += float64(vector[i].weight) * float64(vector[i].weight)
		}
		for i := range vector {
			vector[i].weight /= float32(math.Sqrt(squares))
		}
	}
}

// Cosine is from 0 to 1. It adds each column's share to parts, unless that is nil.
func (s *Space) Cosine(a, b compare.Record, parts []float32) (cosine float32) {
	ours, theirs := s.vectors[a], s.vectors[b]
	for i, j := 0, 0; i < len(ours) && j < len(theirs); {
		switch {
		case ours[i].trigram < theirs[j].trigram:
			i++
		case ours[i].trigram > theirs[j].trigram:
			j++
		default:
			share := ours[i].weight * theirs[j].weight
			if cosine += share; parts != nil {
				parts[ours[i].column] += share / 2
				parts[theirs[j].column] += share / 2
			}
			i, j = i+1, j+1
		}
	}
	return min(cosine, 1)
}
