package match_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/match"
)

// planted is something that every table of customers has, among its ordinary rows.
type planted struct {
	columns   string
	mustAgree []string
	// areOne says that its rows are one thing, and must match. Otherwise each is another thing.
	areOne bool
	// needsHint says that the rows may merge, but must then have a conflict.
	needsHint bool
	rows      func(w *town, c customer) []customer
}

const household = "First Last Born Street Town Phone"

func another(w *town, c customer, columns ...string) customer {
	for _, column := range columns {
		for was := c[column]; c[column][:4] == was[:4] || column == "Born" && c[column][5:7] == was[5:7]; {
			c = c.with(column, w.customer()[column])
		}
	}
	return c
}

func twins(w *town, c customer) []customer { return []customer{c, another(w, c, "First")} }

var plantedCases = map[string]planted{
	"flats": {columns: "Street Town Postcode", rows: func(_ *town, c customer) (flats []customer) {
		for _, flat := range []string{"1", "2", "7A", "7C"} {
			flats = append(flats, c.with("Street", "Flat "+flat+", "+c["Street"]))
		}
		return flats
	}},
	"couples": {columns: household, rows: func(w *town, c customer) []customer {
		return []customer{c, another(w, c, "First", "Born")}
	}},
	"fathers and sons": {columns: "First Last Born Street Town", rows: func(w *town, c customer) []customer {
		return []customer{c.with("Last", c["Last"]+w.oneOf("", " Sr")), another(w, c, "Born").with("Last", c["Last"]+" Jr")}
	}},
	"generations with no birthday": {columns: "First Last Street Town", rows: func(_ *town, c customer) []customer {
		return []customer{c.with("Last", c["Last"]+" Senior"), c.with("Last", c["Last"]+", Jr.")}
	}},
	"twins":             {columns: "First Last Born Street Town", needsHint: true, rows: twins},
	"twins with a hint": {columns: "First Last Born Street Town", mustAgree: []string{"First"}, rows: twins},
	"colleagues": {columns: "First Last Company Street Town Phone", rows: func(w *town, c customer) []customer {
		return []customer{c, another(w, c, "First", "Last")}
	}},
	"strangers with placeholders": {columns: "First Last Born Street Phone Email", rows: func(_ *town, c customer) []customer {
		return []customer{c.with("Born", "1900-01-01", "Street", "Unknown", "Phone", "000-000-0000", "Email", "noemail@example.org")}
	}},
	"an initial": {columns: "First Last Phone", areOne: true, rows: func(_ *town, c customer) []customer {
		return []customer{c, c.with("First", c["First"][:1]+".")}
	}},
	"an initial and a country code": {columns: "First Last Phone", areOne: true, rows: func(_ *town, c customer) []customer {
		return []customer{c, c.with("First", c["First"][:1]+".", "Phone", "+44"+strings.ReplaceAll(c["Phone"][1:], " ", ""))}
	}},
	"movers": {
		columns: "First Last Born Street Town", mustAgree: []string{"First", "Born"}, areOne: true,
		rows: func(w *town, c customer) []customer { return []customer{c, another(w, c, "Street", "Town")} },
	},
}

func TestRelativesStayApartAndDuplicatesAreFound(t *testing.T) {
	for name, p := range plantedCases {
		for seed, size := range []struct{ ordinary, planted int }{{140, 10}, {140, 40}, {800, 8}} {
			t.Run(fmt.Sprint(name, size), func(t *testing.T) {
				w := newTown(uint64(seed), p.columns)
				for range size.planted {
					if rows := p.rows(w, w.customer()); p.areOne {
						w.add(rows...)
					} else {
						for _, row := range rows {
							w.add(row)
						}
					}
				}
				rows := len(w.file.truth)
				w.addOrdinary(size.ordinary)
				p.check(t, w, rows)
			})
		}
	}
}

// check takes the number of planted rows, which come first.
func (p planted) check(t *testing.T, w *town, rows int) {
	file := w.file
	matches := file.match(t, match.Request{MustAgree: p.mustAgree, Conflicts: true})
	clusters := clustersOf(t, matches)
	conflicts := strings.Fields(strings.ReplaceAll(written(t, matches.WriteRows, "RecordId", "Conflicts"), ", ", "+"))
	found, wanted, right := file.pairs(clusters)
	if 8*(wanted-right) > wanted || found > right && !p.needsHint || warns(matches, "--loose") {
		t.Errorf("%v of %v pairs are found, and %v wrong ones: %q", right, wanted, found-right, matches.Result.Warnings)
	}
	if _, wanted, right := file.pairs(clusters[:rows]); right < wanted {
		t.Errorf("%v of the %v planted pairs are found", right, wanted)
	}
	for row := 0; p.needsHint && row < rows; row += 2 {
		if clusters[row] == clusters[row+1] && (conflicts[row] != strconv.Itoa(row+1)+"/First" || !warns(matches, "--must-agree")) {
			t.Errorf("merged with no word of it: %s, %q", conflicts[row], matches.Result.Warnings)
		}
	}
	if !p.needsHint && p.mustAgree == nil && matches.Result.Doubtful > w.outOfDate {
		t.Errorf("a typo, an initial or a blank is taken for a conflict: %+v", matches.Result)
	}
}

func TestNeighboursStayApartInATinyFile(t *testing.T) {
	found := find(t, nil, on("Address", "Town", "Postcode"), `Address,Town,Postcode
"Unit 3A, 40 Fen Drove",Thorley,QT4 8LP
"Unit 3B, 40 Fen Drove",Thorley,QT4 8LP
6 Linnet Walk,Oakham,QB2 1RS
58 Linnet Walk,Oakham,QB2 1RS
17 Copper Road,Melbury,QH7 3ND
17 Copper Rd,Melbury,QH7 3ND
2 Tollgate Rise,Ansty,QE5 9WA
`)
	equal(t, written(t, found.WriteRows, "ClusterId"), "1 2 3 4 5 5 7")
}

func TestABareAddressDoesNotJoinTwoFlats(t *testing.T) {
	w := newTown(1, "Street Town Postcode")
	c := w.customer()
	w.add(c.with("Street", "Flat 1, "+c["Street"]), c, c.with("Street", "Flat 2, "+c["Street"]))
	w.addOrdinary(200)
	if clusters := clustersOf(t, w.file.match(t, match.Request{})); clusters[0] == clusters[2] {
		t.Error(clusters[:3])
	}
}

func TestAColumnThatAlwaysDiffersDoesNotPartEveryPair(t *testing.T) {
	w := newTown(1, "First Last Street Town System")
	for range 200 {
		c := w.customer()
		w.add(c.with("System", w.oneOf("Shop", "Web")), c.with("System", w.oneOf("Billing", "Mail")))
	}
	if found, wanted, right := w.file.pairs(clustersOf(t, w.file.match(t, match.Request{}))); right < wanted || found > right {
		t.Errorf("%v of %v pairs, and %v in all", right, wanted, found)
	}
}
