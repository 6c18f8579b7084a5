package match_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
	"dqs/shared/match"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func on(columns ...string) (request match.Request) {
	for _, column := range columns {
		name, domain, _ := strings.Cut(column, "=")
		request.On = append(request.On, cleanse.Mapping{Column: name, Domain: domain})
	}
	request.KnowledgeBase = "K"
	return request
}

func try(t *testing.T, c *catalog.Catalog, request match.Request, contents ...string) (*match.Matches, error) {
	var files []match.File
	for _, content := range contents {
		files = append(files, match.File{Name: "a.csv", Content: strings.NewReader(content)})
	}
	request.NoBOM = true
	found, err := match.Find(t.Context(), c, request, files...)
	if err == nil {
		t.Cleanup(found.Close)
	}
	return found, err
}

func find(t *testing.T, c *catalog.Catalog, request match.Request, contents ...string) *match.Matches {
	t.Helper()
	found, err := try(t, c, request, contents...)
	must(t, err)
	return found
}

// written returns those columns of an output, with spaces between rows and slashes between cells.
func written(t *testing.T, write func(context.Context, match.Output) error, columns ...string) string {
	t.Helper()
	var out bytes.Buffer
	must(t, write(t.Context(), match.Output{Writer: &out}))
	all, err := csv.NewReader(&out).ReadAll()
	must(t, err)
	var lines []string
	for _, row := range all[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[slices.Index(all[0], column)])
		}
		lines = append(lines, strings.Join(cells, "/"))
	}
	return strings.Join(lines, " ")
}

func equal(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %.500s\nwant %.500s", got, want)
	}
}

func TestASmallFileGetsDefaultWeightsAndSaysSo(t *testing.T) {
	found := find(t, nil, on("Name", "City", "State"), `Name,City,State
Margaret Okafor,Denver,CO
Tomas Lindqvist,Denver,CO
Priya Raman,Austin,TX
Margret Okafor,Denver,CO
Hugo Bellamy,Salem,OR
Ines Carvalho,Salem,OR
Wen Zhao,Tulsa,OK
"Raman, Priya",Austin,
,,
,,
Yusuf Demir,Boise,ID
Oona Virtanen,Reno,NV
`)
	equal(t, written(t, found.WriteRows, "ClusterId"), "1 2 3 1 5 6 7 3 9 10 11 12")
	if r := found.Result; r.Learned || len(r.Weights) != 3 || !strings.Contains(r.Warnings[1], "default weights") {
		t.Errorf("%+v", r)
	}
}

func TestFilesOfNoOrOneRow(t *testing.T) {
	equal(t, written(t, find(t, nil, on("A"), "A\n").WriteRows, "ClusterId"), "")
	equal(t, written(t, find(t, nil, on("A"), "A\nx\n").WriteRows, "ClusterId", "MatchingScore"), "1/0")
	equal(t, written(t, find(t, nil, on("A"), "A\nx\n", "A\n").WriteRows, "ClusterId", "Source"), "1/1")
}

// people returns a file of that many things, each with up to most rows, and the rows' things.
func people(seed uint64, things, most int) (string, []int) {
	random := rand.New(rand.NewPCG(seed, 1))
	word := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = byte('a' + random.IntN(26))
		}
		return string(letters)
	}
	var lines []string
	for thing := range things {
		cells := []string{word(7), word(8), word(6) + " " + word(5), fmt.Sprint(1e6 + random.IntN(9e6)), "same"}
		for range 1 + random.IntN(most) {
			row := slices.Clone(cells)
			at, slip := random.IntN(4), 1+random.IntN(5)
			if row[at] = row[at][:slip] + word(1) + row[at][slip+1:]; random.IntN(4) == 0 {
				row[random.IntN(4)] = ""
			}
			lines = append(lines, fmt.Sprint(strings.Join(row, ","), ",", thing))
		}
	}
	random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	truth := make([]int, len(lines))
	for i, line := range lines {
		_, _ = fmt.Sscan(line[strings.LastIndex(line, ",")+1:], &truth[i])
	}
	return "A,B,C,D,E,Thing\n" + strings.Join(lines, "\n") + "\n", truth
}

func TestClustersOfAnySizeAreFoundAndNoOthers(t *testing.T) {
	for seed, shape := range [][2]int{{2000, 1}, {20, 1}, {10, 3}, {500, 2}, {300, 6}, {40, 80}} {
		content, truth := people(uint64(seed), shape[0], shape[1])
		found := find(t, nil, on("A", "B", "C", "D", "E"), content)
		clusters := strings.Fields(written(t, found.WriteRows, "ClusterId"))
		thingOf := map[string]int{}
		for row, cluster := range clusters {
			if thing, seen := thingOf[cluster]; seen && thing != truth[row] {
				t.Errorf("%v: cluster %s has two things", shape, cluster)
			}
			thingOf[cluster] = truth[row]
		}
		if split := len(thingOf) - shape[0]; split*100 > len(truth) {
			t.Errorf("%v: %d clusters too many among %d rows", shape, split, len(truth))
		}
	}
}

func TestTheSameInputGivesTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	content, _ := people(9, 400, 8)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var outputs []string
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		found, out := find(t, nil, on("A", "B", "C", "D"), content), new(bytes.Buffer)
		to := match.Output{Writer: out}
		must(t, found.WriteRows(t.Context(), to))
		must(t, found.WritePairs(t.Context(), to))
		must(t, found.WriteSurvivors(t.Context(), to, match.Merged))
		outputs = append(outputs, out.String())
	}
	if len(slices.Compact(outputs)) != 1 {
		t.Error("they differ")
	}
}

func TestIdenticalRowsAreOneClusterWithAPairForEach(t *testing.T) {
	const rows = 20_000
	found := find(t, nil, on("A", "B"), "A,B\n"+strings.Repeat("x,y\n", rows))
	if pairs := len(strings.Fields(written(t, found.WritePairs, "RecordId_2"))); found.Result.Largest != rows || pairs != rows-1 {
		t.Errorf("%d pairs, and %+v", pairs, found.Result)
	}
}

func TestTwoFilesShareTheirColumnsByName(t *testing.T) {
	const ours, theirs = "Name,Id\nAda Lovelace,1\nAda Lovelace,2\nAlan Turing,3\nAlan Turing,4\n", "Note,name\nx,Ada Lovelace\ny,Grace Hopper\n"
	request := on("Name")
	equal(t, written(t, find(t, nil, request, ours, theirs).WriteRows, "Id", "Note", "ClusterId", "Source"), "1//5/1 2//5/1 3//3/1 4//4/1 /x/5/2 /y/6/2")
	request.OneToOne = true
	equal(t, written(t, find(t, nil, request, ours, theirs).WriteRows, "ClusterId"), "1 2 3 4 1 6")
}

func TestSurvivors(t *testing.T) {
	found := find(t, nil, on("K"), "K,A,B,C\nk,,,\nk,a,b,\nk,a very long one,,\nk,aa,b,\nk,,,c\nother,,,\n")
	for rule, want := range map[match.Survivor]string{
		match.Pivot: "1///", match.MostComplete: "2/a/b/", match.Longest: "3/a very long one//", match.MostCompleteLongest: "4/aa/b/", match.Merged: "1/a/b/c",
	} {
		write := func(ctx context.Context, to match.Output) error { return found.WriteSurvivors(ctx, to, rule) }
		equal(t, written(t, write, "RecordId", "A", "B", "C"), want+" 6///")
	}
}

func TestARowCanBeTakenOut(t *testing.T) {
	found := find(t, nil, on("K"), "K\nk\nk\nk\nj\nj\n")
	must(t, found.TakeOut([]int{1, 5}))
	equal(t, written(t, found.WriteRows, "ClusterId", "ClusterSize", "MatchingScore"), "1/1/0 2/2/100 2/2/100 4/1/0 5/1/0")
	if found.Result.Clusters != 1 || found.TakeOut([]int{6}) == nil {
		t.Errorf("%+v", found.Result)
	}
}

func TestWhatCannotBeMatchedIsRefusedWithTheReason(t *testing.T) {
	for want, run := range map[string]struct {
		request match.Request
		files   []string
	}{
		`no column "Nom"`:      {on("Name", "Nom"), []string{"Name\nx\n"}},
		`no column "B"`:        {on("A", "B"), []string{"A,B\nx,y\n", "A\nx\n"}},
		"a prerequisite":       {match.Request{KnowledgeBase: "K", Policy: "P", MustAgree: []string{"A"}}, []string{"A\n"}},
		"cannot match loosely": {match.Request{KnowledgeBase: "K", Policy: "P", Loose: true}, []string{"A\n"}},
		`column "Born"`:        {match.Request{MustAgree: []string{"Born"}}, []string{"A\n"}},
		"line 3":               {on("A"), []string{"A,B\nx,y\nx,y,z\n"}},
		"either the columns":   {on(), []string{"A\n"}},
		"in percent":           {match.Request{On: on("A").On, MinScore: 0.8}, []string{"A\n"}},
		"2 million rows":       {on("A"), []string{"A\n" + strings.Repeat("x\n", match.MostRows+1)}},
	} {
		if _, err := try(t, nil, run.request, run.files...); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}
