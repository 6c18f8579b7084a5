package fold

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"dqs/shared/internal/text"
)

// Terms replaces words inside values.
type Terms struct {
	replacements map[string]string // by Plain text; "" for one that stays as it is
	lengths      map[string][]int  // by a term's first piece: how many pieces such terms have
}

// NewTerms returns Terms that replace nothing yet.
func NewTerms() *Terms {
	return &Terms{replacements: map[string]string{}, lengths: map[string][]int{}}
}

// Add makes term stand for replacement, unless it already stands for something. An empty replacement keeps the term,
// and protects the shorter terms inside it. A replacement of text.Null deletes the term.
func (t *Terms) Add(term, replacement string) {
	key := Plain(term)
	parts := piecesOf(key)
	if len(parts) == 0 || t.replacements[key] != "" {
		return
	}
	t.replacements[key] = replacement
	if first := key[parts[0].start:parts[0].end]; !slices.Contains(t.lengths[first], len(parts)) {
		t.lengths[first] = append(t.lengths[first], len(parts))
	}
}

type occurrence struct {
	start, end  int
	replacement string
}

// Replace replaces whole words, the longest terms first, and not what it has put in.
// If that would make the value longer than a row may be, it returns the value as it is, and false.
func (t *Terms) Replace(value string) (replaced string, fits bool) {
	if t == nil {
		return value, true
	}
	var done []byte
	from := 0
	for _, o := range longestFirst(t.occurrences(value), len(value)) {
		if o.replacement == "" || o.start < from {
			continue
		}
		done = append(done, value[from:o.start]...)
		var rest string
		if text.IsNull(o.replacement) {
			done, rest = closeGap(done, value[o.end:])
		} else {
			done, rest = putIn(done, o, value[o.end:])
		}
		if from = len(value) - len(rest); len(value)+len(done)+len(rest) > text.MaxRowBytes {
			return value, false
		}
	}
	if from == 0 {
		return value, true
	}
	return string(done) + value[from:], true
}

// longestFirst leaves out each occurrence that overlaps a longer one, and returns the others in order.
func longestFirst(found []occurrence, length int) []occurrence {
	if len(found) < 2 {
		return found
	}
	slices.SortStableFunc(found, func(a, b occurrence) int { return cmp.Compare(b.end-b.start, a.end-a.start) })
	isTaken, chosen := make([]bool, length), found[:0]
	for _, o := range found {
		// What is taken is at least as long, so it cannot lie wholly inside.
		if isTaken[o.start] || isTaken[o.end-1] {
			continue
		}
		for at := o.start; at < o.end; at++ {
			isTaken[at] = true
		}
		chosen = append(chosen, o)
	}
	slices.SortFunc(chosen, func(a, b occurrence) int { return a.start - b.start })
	return chosen
}

// putIn appends a replacement. If that spells out an abbreviation, the abbreviation's point goes.
func putIn(done []byte, o occurrence, rest string) ([]byte, string) {
	done = append(done, o.replacement...)
	after, hasPoint := strings.CutPrefix(rest, ".")
	switch {
	case !hasPoint || len(o.replacement) <= o.end-o.start:
		return done, rest
	case startsWord(after):
		return append(done, ' '), after
	}
	return done, after
}

// closeGap takes out the point, the brackets, the comma and the space that belonged to a deleted term.
func closeGap(done []byte, rest string) ([]byte, string) {
	rest = strings.TrimPrefix(rest, ".")
	if bytes.HasSuffix(done, []byte("(")) && strings.HasPrefix(rest, ")") {
		done, rest = done[:len(done)-1], rest[1:]
	}
	if len(done) == 0 || done[len(done)-1] == '(' {
		return done, strings.TrimLeft(rest, " ,")
	}
	if rest == "" || strings.ContainsAny(rest[:1], " ,;)") {
		done = bytes.TrimRight(done, " ,")
	}
	return done, rest
}

func startsWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return IsInWord(first)
}

func (t *Terms) occurrences(value string) (found []occurrence) {
	pieces := piecesOf(value)
	for i, first := range pieces {
		for _, length := range t.lengths[Plain(value[first.start:first.end])] {
			if i+length > len(pieces) {
				continue
			}
			end := pieces[i+length-1].end
			if replacement, isTerm := t.replacements[Plain(value[first.start:end])]; isTerm &&
				standsAlone(value, first.start, end) {
				found = append(found, occurrence{first.start, end, replacement})
			}
		}
	}
	return found
}
