package similar

import (
	"cmp"
	"math"
	"slices"
)

// Ranker finds a List's values that are most like a query. It is for one goroutine.
type Ranker struct {
	list *List

	unknown  []term // the query's words that the list lacks
	grams    []gram
	features []feature // of the query, rarest first
	inQuery  []bool    // by feature
	length   float32   // of the query's vector

	sums         []float32 // by value
	touched      []uint32
	ranked       []Ranked
	query, other side
}

// Ranked is a value, by its place in the List.
type Ranked struct {
	Value uint32
	Score float32
	Whole bool // each word of either has its match in the other
	// Adds says that one has a number which the other lacks, or more words than the other's only one.
	// That often names another thing.
	Adds bool
}

// NewRanker is for a sealed List.
func (l *List) NewRanker() *Ranker {
	return &Ranker{list: l, inQuery: make([]bool, len(l.weights)), sums: make([]float32, len(l.labels))}
}

// setWords makes a text with those words the query.
func (r *Ranker) setWords(words []string) {
	r.clear()
	r.unknown = slices.Grow(r.unknown[:0], len(words))
	var squared float32
	for _, text := range words {
		if id, isKnown := r.list.wordIDs[text]; isKnown {
			r.addWord(id)
			continue
		}
		t := newTerm(text)
		t.weight = r.list.rarest
		r.unknown = append(r.unknown, t)
		r.query.terms = append(r.query.terms, &r.unknown[len(r.unknown)-1])
		r.grams = appendGrams(r.grams[:0], t.runes)
		for _, g := range r.grams {
			if f, isKnown := r.list.gramIDs[g]; isKnown {
				r.addFeature(f)
			} else {
				squared += r.list.rarest * r.list.rarest
			}
		}
	}
	r.measure(squared)
}

// SetMember makes one of the List's own values the query.
func (r *Ranker) SetMember(value uint32) {
	r.clear()
	for _, id := range r.list.words.at(value) {
		r.addWord(id)
	}
	r.measure(0)
}

func (r *Ranker) clear() {
	for _, f := range r.features {
		r.inQuery[f] = false
	}
	r.features = r.features[:0]
	r.query.terms = r.query.terms[:0]
}

func (r *Ranker) addWord(id uint32) {
	r.query.terms = append(r.query.terms, &r.list.terms[id])
	for _, f := range r.list.ofWord.at(id) {
		r.addFeature(f)
	}
}

func (r *Ranker) addFeature(f feature) {
	if !r.inQuery[f] {
		r.inQuery[f] = true
		r.features = append(r.features, f)
	}
}

func (r *Ranker) measure(squared float32) {
	for _, f := range r.features {
		squared += r.list.weights[f]
	}
	r.length = float32(math.Sqrt(float64(squared)))
}

// Rank returns the likeliest values, best first. They are valid until the next query.
func (r *Ranker) Rank() []Ranked {
	r.gather()
	r.shortlist()
	for i, candidate := range r.ranked {
		r.ranked[i] = r.Compare(candidate.Value)
	}
	slices.SortFunc(r.ranked, func(a, b Ranked) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.Value, b.Value))
	})
	return r.ranked
}

// gather adds up the rarest features that values share with the query. It reads
// a fixed number of postings at most, so that no list and no query makes it slow.
func (r *Ranker) gather() {
	postings := &r.list.postings
	slices.SortFunc(r.features, func(a, b feature) int {
		return cmp.Or(len(postings.at(a))-len(postings.at(b)), cmp.Compare(a, b))
	})
	r.touched = r.touched[:0]
	left := mostPostings
	for i, f := range r.features {
		values := postings.at(f)
		if len(values) > left && i > 0 {
			break
		}
		values = values[:min(len(values), left)]
		left -= len(values)
		weight := r.list.weights[f]
		if isWord := weight == 0; isWord {
			weight = r.list.rarest * r.list.rarest
		}
		for _, value := range values {
			if r.sums[value] == 0 {
				r.touched = append(r.touched, value)
			}
			r.sums[value] += weight
		}
	}
}

func (r *Ranker) shortlist() {
	const keep = 12
	r.ranked = r.ranked[:0]
	var least float32
	for _, value := range r.touched {
		score := r.sums[value] / max(r.list.lengths[value], r.length)
		r.sums[value] = 0
		if score <= least {
			continue
		}
		if len(r.ranked) < keep {
			r.ranked = append(r.ranked, Ranked{})
		}
		at := len(r.ranked) - 1
		for ; at > 0 && r.ranked[at-1].Score < score; at-- {
			r.ranked[at] = r.ranked[at-1]
		}
		r.ranked[at] = Ranked{Value: value, Score: score}
		if len(r.ranked) == keep {
			least = r.ranked[keep-1].Score
		}
	}
}

// Compare scores one value against the query, from 0 to 1.
func (r *Ranker) Compare(value uint32) Ranked {
	r.other.terms = r.other.terms[:0]
	for _, id := range r.list.words.at(value) {
		r.other.terms = append(r.other.terms, &r.list.terms[id])
	}
	if len(r.query.terms) == 0 || len(r.other.terms) == 0 || !align(&r.query, &r.other) {
		return Ranked{Value: value}
	}
	ours, weLack := r.query.covered()
	theirs, theyLack := r.other.covered()
	// Words that only one has are often a mere addition. Words on both sides name two things.
	clash := min(weLack, theyLack)
	if clash >= mostClash {
		return Ranked{Value: value}
	}
	overlap := shorterSideWeight*min(ours, theirs) + (1-shorterSideWeight)*max(ours, theirs)
	score := (r.cosine(value)+overlap)/2 - clashPenalty*clash
	whole := weLack+theyLack == 0
	if whole {
		score = max(score, overlap)
	}
	adds := r.query.lacks(number) || r.other.lacks(number) || !whole && min(len(r.query.terms), len(r.other.terms)) == 1
	return Ranked{Value: value, Score: min(max(score, 0), 1), Whole: whole, Adds: adds}
}

// cosine compares the 3-grams of the query and a value, each weighed by its rarity.
func (r *Ranker) cosine(value uint32) float32 {
	var shared float32
	for _, f := range r.list.features.at(value) {
		if r.inQuery[f] {
			shared += r.list.weights[f]
		}
	}
	return shared / (r.length * r.list.lengths[value])
}
