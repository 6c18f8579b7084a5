package linkage_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/kb"
)

// row has a name, a street and a town. Rows with the same person are duplicates.
type row struct {
	person, file int
	cells        []string
}

var fields = []linkage.Field{
	{Domain: "Name", DataType: kb.String},
	{Domain: "Street", DataType: kb.String},
	{Domain: "Town", DataType: kb.String},
}

func word(random *rand.Rand, length int) string {
	letters := make([]byte, length)
	for i := range letters {
		letters[i] = 'a' + byte(random.IntN(26))
	}
	return string(letters)
}

// people returns rows in a random order, the first file's first. Some people have copies with one typo each.
func people(random *rand.Rand, files int) (rows []row) {
	for person := range 150 {
		town := []string{"Bonn", "Ulm", "Kiel", "Mainz", "Trier"}[random.IntN(5)]
		cells := []string{word(random, 6) + " " + word(random, 8), word(random, 10), town}
		for range 1 + random.IntN(3) {
			typed := slices.Clone(cells)
			if column, at := random.IntN(3), 1+random.IntN(4); column < 2 {
				typed[column] = typed[column][:at] + word(random, 1) + typed[column][at+1:]
			}
			rows = append(rows, row{person, random.IntN(files), typed})
		}
	}
	random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	slices.SortStableFunc(rows, func(a, b row) int { return a.file - b.file })
	return rows
}

func link(t *testing.T, matcher linkage.Matcher, rows []row, options linkage.Options) []linkage.Link {
	t.Helper()
	for _, r := range rows {
		matcher.Add(r.file, r.cells)
	}
	links, err := matcher.Link(t.Context(), options)
	if err != nil || len(links.Rows) != len(rows) {
		t.Fatalf("%d rows were not all linked: %v", len(rows), err)
	}
	return links.Rows
}

type newMatcher func(files int) linkage.Matcher

func eachMatcher(t *testing.T, test func(t *testing.T, random *rand.Rand, matcher newMatcher)) {
	rules := []kb.MatchingRule{{Fields: map[string]kb.MatchingField{
		"Name": {Similar: 50}, "Street": {Similar: 50}, "Town": {Prerequisite: true},
	}}}
	for name, matcher := range map[string]newMatcher{
		"learned": func(files int) linkage.Matcher {
			return linkage.NewLearner(linkage.Shape{Columns: len(fields), Files: files})
		},
		"loose": func(files int) linkage.Matcher {
			return linkage.NewLoose(linkage.Shape{Columns: len(fields), Files: files})
		},
		"policy": func(files int) linkage.Matcher { return linkage.NewPolicy(rules, fields, files) },
	} {
		for seed := range uint64(4) {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(seed, 1)), matcher) })
		}
	}
}

func TestPlainDuplicatesAreFoundAndStrangersStayApart(t *testing.T) {
	eachMatcher(t, func(t *testing.T, random *rand.Rand, matcher newMatcher) {
		rows := people(random, 1)
		links := link(t, matcher(1), rows, linkage.Options{})
		duplicates, found := 0, 0
		for a := range rows {
			for b := range a {
				isTogether := links[a].Pivot == links[b].Pivot
				if rows[a].person == rows[b].person {
					duplicates++
				}
				switch {
				case isTogether && rows[a].person != rows[b].person:
					t.Fatalf("%q and %q are joined", rows[a].cells, rows[b].cells)
				case isTogether:
					found++
				case slices.Equal(rows[a].cells, rows[b].cells):
					t.Fatalf("two rows of %q are apart", rows[a].cells)
				}
			}
		}
		if found*100 < duplicates*95 {
			t.Errorf("%d of %d pairs were found", found, duplicates)
		}
	})
}

func TestEachLinkLeadsToAMatchInItsCluster(t *testing.T) {
	eachMatcher(t, func(t *testing.T, random *rand.Rand, matcher newMatcher) {
		const minScore = 60
		for files := 1; files <= 2; files++ {
			rows := people(random, files)
			links := link(t, matcher(files), rows, linkage.Options{MinScore: minScore})
			sizes := map[linkage.Row]int{}
			for _, l := range links {
				sizes[l.Pivot]++
			}
			for at, l := range links {
				isAlone, isPivot := sizes[l.Pivot] == 1, int(l.Pivot) == at
				switch {
				case links[l.Pivot].Pivot != l.Pivot || links[l.Via].Pivot != l.Pivot:
					t.Fatalf("row %d leads out of its cluster: %+v", at, l)
				case isAlone && l.Score != linkage.Score{}:
					t.Fatalf("row %d is alone, and has a score: %+v", at, l)
				case !isAlone && (!l.Score.IsMatch || l.Score.Percent < minScore || l.Score.Percent > 100):
					t.Fatalf("row %d is in a cluster without a match: %+v", at, l)
				case files == 2 && !isPivot && rows[l.Via].file == rows[at].file:
					t.Fatalf("row %d matches one of its own file: %+v", at, l)
				}
			}
			if len(sizes) == len(rows) {
				t.Error("nothing matched")
			}
		}
	})
}

func TestOneToOneGivesARowOnePartnerInTheOtherFile(t *testing.T) {
	eachMatcher(t, func(t *testing.T, random *rand.Rand, matcher newMatcher) {
		rows := people(random, 2)
		hasPartner := map[linkage.Row]bool{}
		for at, l := range link(t, matcher(2), rows, linkage.Options{OneToOne: true}) {
			if int(l.Pivot) == at {
				continue
			}
			ours, theirs := rows[l.Pivot], rows[at]
			if hasPartner[l.Pivot] || ours.file != 0 || theirs.file != 1 || ours.person != theirs.person {
				t.Fatalf("%+v is paired with %+v", theirs, ours)
			}
			hasPartner[l.Pivot] = true
		}
		if len(hasPartner) < len(rows)/10 {
			t.Errorf("%d rows gave only %d pairs", len(rows), len(hasPartner))
		}
	})
}

func TestBlankRowsMatchNothing(t *testing.T) {
	eachMatcher(t, func(t *testing.T, random *rand.Rand, matcher newMatcher) {
		blanks := []row{{cells: []string{"", "", ""}}, {cells: []string{"", "", ""}}, {cells: []string{" ", "", "\t"}}}
		for at, l := range link(t, matcher(1), append(blanks, people(random, 1)...), linkage.Options{}) {
			if (at < len(blanks) || int(l.Pivot) < len(blanks)) && int(l.Pivot) != at {
				t.Errorf("row %d is joined to row %d", at, l.Pivot)
			}
		}
	})
}

func TestTheNumberOfCoresDoesNotCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachMatcher(t, func(t *testing.T, random *rand.Rand, matcher newMatcher) {
		rows := people(random, 1)
		runtime.GOMAXPROCS(1)
		want := link(t, matcher(1), rows, linkage.Options{})
		runtime.GOMAXPROCS(5)
		if !slices.Equal(link(t, matcher(1), rows, linkage.Options{}), want) {
			t.Error("five cores gave other links than one")
		}
	})
}

func TestOneRowOrNoneIsNoError(t *testing.T) {
	eachMatcher(t, func(t *testing.T, random *rand.Rand, matcher newMatcher) {
		link(t, matcher(1), nil, linkage.Options{})
		if got := link(t, matcher(1), people(random, 1)[:1], linkage.Options{}); got[0] != (linkage.Link{}) {
			t.Errorf("the only row is not alone: %+v", got[0])
		}
	})
}

func TestACancelledLinkSaysSo(t *testing.T) {
	eachMatcher(t, func(t *testing.T, random *rand.Rand, matcher newMatcher) {
		m := matcher(1)
		for _, r := range people(random, 1) {
			m.Add(r.file, r.cells)
		}
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := m.Link(ctx, linkage.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}
