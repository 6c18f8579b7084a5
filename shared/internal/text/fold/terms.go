package fold

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terms replaces words inside values.
type Terms struct {
	replacements map[string]string // by Plain text; "" for one that stays as it is
	longest      map[string]int    // by a term's first piece: the most pieces of any such
}

// NewTerms returns Terms that replace nothing yet.
func NewTerms() *Terms { return &Terms{replacements: map[string]string{}, longest: map[string]int{}} }

// Add makes term stand for replacement, unless it already stands for something.
// With "" it stays, and shields the shorter terms inside it.
func (t *Terms) Add(term, replacement string) {
	key := Plain(term)
	parts := piecesOf(key)
	if len(parts) == 0 || t.replacements[key] != "" {
		return
	}
	t.replacements[key] = replacement
	first := key[parts[0].start:parts[0].end]
	t.longest[first] = max(t.longest[first], len(parts))
}

// piece is a word, or one character that is neither of a word nor a space.
type piece struct {
	start, end int
	isWord     bool
}

// piecesOf keeps John's and 1.5 whole.
func piecesOf(s string) (pieces []piece) {
	var before rune
	for at, r := range s {
		end := at + utf8.RuneLen(r)
		after, _ := utf8.DecodeRuneInString(s[min(end, len(s)):])
		isApostrophe := (r == '\'' || r == '’') && unicode.IsLetter(before) && unicode.IsLetter(after)
		isInNumber := (r == '.' || r == ',') && unicode.IsDigit(before) && unicode.IsDigit(after)
		isWord := IsInWord(r) || isApostrophe || isInNumber
		switch last := len(pieces) - 1; {
		case unicode.IsSpace(r) || r == utf8.RuneError:
		case isWord && last >= 0 && pieces[last].isWord && pieces[last].end == at:
			pieces[last].end = end
		default:
			pieces = append(pieces, piece{at, end, isWord})
		}
		before = r
	}
	return pieces
}

type occurrence struct {
	start, end  int
	replacement string
}

// Replace replaces whole words, the longest terms first, and not what it has put in.
func (t *Terms) Replace(value string) string {
	if t == nil {
		return value
	}
	found := t.occurrences(value)
	if len(found) == 0 {
		return value
	}
	slices.SortStableFunc(found, func(a, b occurrence) int { return cmp.Compare(b.end-b.start, a.end-a.start) })
	var chosen []occurrence
	for _, o := range found {
		if !slices.ContainsFunc(chosen, func(other occurrence) bool { return o.start < other.end && other.start < o.end }) {
			chosen = append(chosen, o)
		}
	}
	slices.SortFunc(chosen, func(a, b occurrence) int { return b.start - a.start })
	for _, o := range chosen {
		if o.replacement == "" {
			continue
		}
		rest := value[o.end:]
		// An abbreviation's point goes with it.
		isSpelledOut := len(o.replacement) > o.end-o.start
		if after, hasPoint := strings.CutPrefix(rest, "."); hasPoint && isSpelledOut {
			if rest = after; startsWord(after) {
				rest = pointOrSpace(after) + after
			}
		}
		value = value[:o.start] + o.replacement + rest
	}
	return value
}

// pointOrSpace tells St.Louis from st.com and N.Y.
func pointOrSpace(after string) string {
	first, size := utf8.DecodeRuneInString(after)
	if second, _ := utf8.DecodeRuneInString(after[size:]); unicode.IsUpper(first) && unicode.IsLower(second) {
		return " "
	}
	return "."
}

func startsWord(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return IsInWord(first)
}

func (t *Terms) occurrences(value string) (found []occurrence) {
	pieces := piecesOf(value)
	touchesWord := func(i, neighbour int) bool {
		return neighbour >= 0 && neighbour < len(pieces) && pieces[neighbour].isWord &&
			(pieces[neighbour].end == pieces[i].start || pieces[neighbour].start == pieces[i].end)
	}
	for i, first := range pieces {
		longest := t.longest[Plain(value[first.start:first.end])]
		for j := i; j < min(i+longest, len(pieces)) && !touchesWord(i, i-1); j++ {
			replacement, isTerm := t.replacements[Plain(value[first.start:pieces[j].end])]
			if isTerm && !touchesWord(j, j+1) {
				found = append(found, occurrence{first.start, pieces[j].end, replacement})
			}
		}
	}
	return found
}
