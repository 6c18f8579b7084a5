package similar

import (
	"encoding/csv"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

func editDistance(a, b []rune) int {
	d := make([]int, (len(a)+1)*(len(b)+1))
	at := func(i, j int) *int { return &d[i*(len(b)+1)+j] }
	for i := range len(a) + 1 {
		for j := range len(b) + 1 {
			if i == 0 || j == 0 {
				*at(i, j) = i + j
				continue
			}
			*at(i, j) = min(*at(i-1, j), *at(i, j-1), *at(i-1, j-1)) + 1
			if a[i-1] == b[j-1] {
				*at(i, j) = *at(i-1, j-1)
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				*at(i, j) = min(*at(i, j), *at(i-2, j-2)+1)
			}
		}
	}
	return *at(len(a), len(b))
}

func bruteForce(values []string, query string) (labels []uint32) {
	q, fewest := []rune(query), len(query)
	for label, value := range values {
		v := []rune(value)
		switch edits := editDistance(q, v); {
		case edits > fewest || edits*10 > max(len(q), len(v))*3:
		case edits < fewest:
			labels, fewest = []uint32{uint32(label)}, edits
		default:
			labels = append(labels, uint32(label))
		}
	}
	return labels
}

func agreesWithBruteForce(t *testing.T, values, queries []string) {
	t.Helper()
	x, matched := newIndex(), 0
	for label, value := range values {
		x.add([]rune(value), uint32(label))
	}
	s := x.newSearcher()
	for i, query := range queries {
		got, _ := s.nearest([]rune(query))
		if want := bruteForce(values, query); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Fatalf("%q: got %v, want %v", query, got, want)
		}
		matched += min(len(got), 1)
		a, b, most := []rune(query), []rune(values[i%len(values)]), i%9
		if got, want := Edits(a, b, most), editDistance(a, b); min(got, most+1) != min(want, most+1) {
			t.Fatalf("%q and %q are %d edits apart, not %d", query, string(b), want, got)
		}
	}
	if t.Logf("all %d agree; %d have a match", len(queries), matched); matched < len(queries)/4 {
		t.Error("too few queries have a match to prove anything")
	}
}

func listOf(values []string) *List {
	list := NewList()
	for label, value := range values {
		list.Add(value, uint32(label))
	}
	list.Seal(1)
	return list
}

// misspelled returns values with up to 40% of their characters edited.
func misspelled(random *rand.Rand, values []string, count int) (queries []string) {
	for range count {
		q, other := []rune(values[random.IntN(len(values))]), []rune(values[random.IntN(len(values))]+"§")
		for range 1 + random.IntN(1+len(q)*4/10) {
			i, r := random.IntN(len(q)), other[random.IntN(len(other))]
			switch kind := random.IntN(4); {
			case kind == 0 && i > 0:
				q[i-1], q[i] = q[i], q[i-1]
			case kind == 1 && len(q) > 1:
				q = slices.Delete(q, i, i+1)
			case kind == 2:
				q[i] = r
			default:
				q = slices.Insert(q, i, r)
			}
		}
		queries = append(queries, string(q))
	}
	return queries
}

func TestAgreesWithBruteForceOnRandomLists(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, list := range []struct{ first, letters, longest, count int }{{'0', 4, 9, 600}, {'a', 26, 30, 300}, {'一', 500, 12, 600}, {'a', 3, 200, 30}} {
		values := make([]string, list.count)
		for i := range values {
			for range 1 + random.IntN(list.longest) {
				values[i] += string(rune(list.first + random.IntN(list.letters)))
			}
		}
		agreesWithBruteForce(t, values, misspelled(random, values, 400))
	}
}

func TestOneLabelNeverTiesWithItself(t *testing.T) {
	list := NewList()
	list.Add("colour", 7)
	list.Add("colors", 7)
	list.Seal(1)
	if got := list.NewSuggester().Suggest("colours", DefaultFloor); !slices.Equal(got.Labels, []uint32{7}) {
		t.Errorf("got %+v", got)
	}
}

func records(t testing.TB, name string) [][]string {
	content, _ := os.ReadFile(testkit.Data(t, name))
	all, err := csv.NewReader(strings.NewReader(strings.ToLower(string(content)))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func misspellings(t testing.TB) (words, typos []string) {
	for _, record := range records(t, "misspellings.csv")[1:] {
		words, typos = append(words, record[0]), append(typos, record[1])
	}
	slices.Sort(words)
	slices.Sort(typos)
	return slices.Compact(words), slices.Compact(typos)
}

func TestAgreesWithBruteForceOnRealLists(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	words, typos := misspellings(t)
	random.Shuffle(len(typos), func(i, j int) { typos[i], typos[j] = typos[j], typos[i] })
	agreesWithBruteForce(t, words, typos[:400])
	agreesWithBruteForce(t, countries(t), misspelled(random, countries(t), 2000))
}

func countries(t testing.TB) (names []string) {
	all := records(t, "country-codes.csv")
	for _, record := range all[1:] {
		names = append(names, record[slices.Index(all[0], "official_name_en")])
	}
	return names
}

func BenchmarkSuggest(b *testing.B) {
	words, typos := misspellings(b)
	measure := func(name string, values, queries []string) {
		b.Run(name, func(b *testing.B) {
			s := listOf(values).NewSuggester()
			s.Suggest("warm", 0)
			for b.Loop() {
				for _, query := range queries {
					s.Suggest(query, DefaultFloor)
				}
			}
			b.ReportMetric(float64(b.N*len(queries))/b.Elapsed().Seconds(), "values/s")
		})
	}
	random := rand.New(rand.NewPCG(5, 6))
	phrases := make([]string, 100_000)
	for i := range phrases {
		phrases[i] = words[random.IntN(len(words))] + " " + words[random.IntN(len(words))]
	}
	measure("misspellings", words, typos)
	measure("countries", countries(b), misspelled(random, countries(b), 5000))
	measure("phrases", phrases, misspelled(random, phrases, 2000))
}
