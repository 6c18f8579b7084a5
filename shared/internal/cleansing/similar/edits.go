package similar

import "strings"

func commonStart[T comparable](a, b []T) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// Edits returns the distance between two short texts, or any number above most.
// An edit inserts, deletes or replaces a character, or swaps two neighbours.
func Edits[T byte | rune](a, b []T, most int) int {
	start := commonStart(a, b)
	a, b = a[start:], b[start:]
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if gap := max(len(a)-len(b), len(b)-len(a)); len(a) == 0 || len(b) == 0 || gap > most {
		return gap
	}
	var buffer [3 * 32]int16
	rows, width := buffer[:], len(b)+1
	if 3*width > len(rows) {
		rows = make([]int16, 3*width)
	}
	older, above, row := rows[:width], rows[width:2*width], rows[2*width:3*width]
	for j := range above {
		above[j] = int16(j)
	}
	for i := range a {
		row[0] = int16(i + 1)
		least := row[0]
		for j := range b {
			cell := above[j]
			if a[i] != b[j] {
				cell = 1 + min(cell, above[j+1], row[j])
				if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
					cell = min(cell, 1+older[j-1])
				}
			}
			row[j+1] = cell
			least = min(least, cell)
		}
		if int(least) > most {
			return int(least)
		}
		older, above, row = above, row, older
	}
	return int(above[len(b)])
}

// Likeness is 1 − Edits ÷ the longer length, or 0 if that is under least.
func Likeness(a, b []rune, least float64) float64 {
	longer := max(len(a), len(b), 1)
	most := int(float64(longer)*(1-least) + 1e-9)
	if edits := Edits(a, b, most); edits <= most {
		return 1 - float64(edits)/float64(longer)
	}
	return 0
}

// The cost of each kind of typo, in tenths. People more often double, swap and leave out letters than add or replace
// them, and rarely get the first letter wrong.
const (
	doubling   = 5
	swapping   = 6
	leavingOut = 7
	otherVowel = 9
	adding     = 10
	replacing  = 12
	atTheStart = 4
)

// slipCost says how unlikely it is that someone who meant one word typed another.
func slipCost(typed, meant []rune) int {
	isDoubled := func(word []rune, at int) bool { return at > 0 && word[at] == word[at-1] }
	gap := func(word []rune, at, usual int) int {
		if isDoubled(word, at) {
			return doubling
		}
		return usual
	}
	var older, above, row [longestWord + 1]int
	for j := range meant {
		above[j+1] = above[j] + gap(meant, j, leavingOut)
	}
	for i, t := range typed {
		extra := gap(typed, i, adding)
		row[0] = above[0] + extra
		for j, m := range meant {
			cell := min(above[j]+replacementCost(t, m), above[j+1]+extra, row[j]+gap(meant, j, leavingOut))
			if i > 0 && j > 0 && t == meant[j-1] && typed[i-1] == m {
				cell = min(cell, older[j-1]+swapping)
			}
			row[j+1] = cell
		}
		older, above = above, row
	}
	if typed[0] != meant[0] {
		return above[len(meant)] + atTheStart
	}
	return above[len(meant)]
}

func replacementCost(a, b rune) int {
	const vowels = "aeiouy"
	switch {
	case a == b:
		return 0
	case strings.ContainsRune(vowels, a) && strings.ContainsRune(vowels, b):
		return otherVowel
	}
	return replacing
}
