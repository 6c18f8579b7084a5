package match_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// customer has a cell for each column that a test may pick.
type customer map[string]string

func (c customer) with(columnsAndCells ...string) customer {
	changed := maps.Clone(c)
	for i := 0; i < len(columnsAndCells); i += 2 {
		changed[columnsAndCells[i]] = columnsAndCells[i+1]
	}
	return changed
}

// town makes up customers, and a file of them.
type town struct {
	*rand.Rand
	firsts, lasts, towns []string
	file                 labelled
	outOfDate            int // the ordinary customers whose rows disagree
}

func newTown(seed uint64, columns string) *town {
	w := &town{Rand: rand.New(rand.NewPCG(seed, 5)), file: labelled{header: strings.Fields(columns), files: make([][][]string, 1)}}
	w.firsts, w.lasts, w.towns = w.words(120), w.words(600), w.words(14)
	return w
}

func (w *town) words(count int) (all []string) {
	for range count {
		var word []byte
		for range 3 {
			word = append(word, "bdfgklmnprstv"[w.IntN(13)], "aeiou"[w.IntN(5)])
		}
		all = append(all, strings.ToUpper(string(word[:1]))+string(word[1:]))
	}
	return all
}

func (w *town) oneOf(all ...string) string { return all[w.IntN(len(all))] }

func (w *town) customer() customer {
	c := customer{
		"First": w.oneOf(w.firsts...), "Last": w.oneOf(w.lasts...), "Town": w.oneOf(w.towns...),
		"Born":     fmt.Sprintf("%d-%02d-%02d", 1940+w.IntN(29), 1+w.IntN(12), 1+w.IntN(28)),
		"Street":   fmt.Sprint(1+w.IntN(180), " ", w.oneOf(w.lasts...), " ", w.oneOf("Road", "Lane", "Way")),
		"Phone":    fmt.Sprintf("07%03d %06d", w.IntN(1000), w.IntN(1e6)),
		"Postcode": fmt.Sprintf("Q%d %d%s", 1+w.IntN(40), 1+w.IntN(9), strings.ToUpper(w.oneOf(w.lasts...)[:2])),
		"Company":  w.oneOf(w.lasts...) + " " + w.oneOf("Ltd", "Joinery", "Foods"),
	}
	c["Email"] = fmt.Sprintf("%s.%s%d@example.com", c["First"], c["Last"], w.IntN(100))
	return c
}

// add takes the rows of one thing.
func (w *town) add(rows ...customer) {
	thing := strconv.Itoa(len(w.file.truth))
	for _, c := range rows {
		var cells []string
		for _, column := range w.file.header {
			cells = append(cells, c[column])
		}
		w.file.files[0], w.file.truth = append(w.file.files[0], cells), append(w.file.truth, thing)
	}
}

// addOrdinary gives every fourth customer a second row, with one cell in capitals, mistyped, blank or out of date.
func (w *town) addOrdinary(count int) {
	for i := range count {
		c := w.customer()
		if i%4 > 0 {
			w.add(c)
			continue
		}
		column := w.oneOf(w.file.header...)
		cell := c[column]
		switch isWide := len(w.file.header) > 4; {
		case slices.Contains([]string{"First", "Last", "Town", "Company"}, column):
			at := 1 + w.IntN(4)
			cell = cell[:at] + "x" + cell[at+1:]
		case isWide && (column == "Street" || column == "Phone") && w.IntN(2) == 0:
			cell = w.customer()[column]
			w.outOfDate++
		case isWide && w.IntN(2) == 0:
			cell = ""
		}
		w.add(c, c.with(column, strings.ToUpper(cell)))
	}
}
