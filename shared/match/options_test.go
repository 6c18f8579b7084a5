package match_test

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"dqs/shared/kb"
	"dqs/shared/match"
)

func TestBlankColumnsMatchNothingAndSaySo(t *testing.T) {
	for _, loose := range []bool{false, true} {
		request := on("Phone", "Email")
		request.Loose = loose
		found := find(t, nil, request, "Id,Phone,Email\n"+strings.Repeat("7,,\n8,-,n/a\n", 500))
		if found.Result.Clusters > 0 || !warns(found, `"Phone" is blank in every row`) {
			t.Errorf("%+v", found.Result)
		}
	}
}

func TestRowsThatShareOnlyOneCommonCellAreNotOneThing(t *testing.T) {
	w := newTown(1, "Town Phone Email")
	for range 1000 {
		w.add(customer{"Town": "Atlantis"})
	}
	w.addOrdinary(200)
	if r := w.file.match(t, match.Request{}).Result; r.Largest > 2 {
		t.Errorf("%+v", r)
	}
}

func TestPlaceholdersAreNamedAndCanBeKept(t *testing.T) {
	for _, cell := range []string{"N/A", "(unknown)", "99999", "000-000-0000", "01/01/1900", "1899-12-30 00:00:00", "no.email@mail.test"} {
		request, content := on("A"), "A\n"+cell+"\n"+cell+"\nx\n"
		if found := find(t, nil, request, content); found.Result.Clusters > 0 || !warns(found, "2 cells are taken for blank, as a placeholder: \""+cell) {
			t.Errorf("%s: %+v", cell, found.Result)
		}
		request.KeepPlaceholders = true
		equal(t, written(t, find(t, nil, request, content).WriteRows, "ClusterId"), "1 1 3")
	}
	for _, cell := range []string{"111", "Nana", "1900-01-02", "nora@mail.test", "★★★", "😀"} {
		equal(t, written(t, find(t, nil, on("A"), "A\n"+cell+"\n"+cell+"\n").WriteRows, "ClusterId"), "1 1")
	}
}

func TestConflictsFollowTheClusters(t *testing.T) {
	w := newTown(2, household)
	c := w.customer()
	w.add(c, c.with("First", c["First"][:1]), c.with("Street", "1 Elsewhere Row"))
	w.addOrdinary(100)
	found := w.file.match(t, match.Request{Conflicts: true})
	firstThree := func() string {
		return strings.Join(strings.Fields(written(t, found.WriteRows, "ClusterSize", "Conflicts"))[:3], " ")
	}
	equal(t, firstThree(), "3/Street 3/Street 3/Street")
	inReview := strings.Fields(strings.ReplaceAll(written(t, found.WriteClusters, "IsPivot", "Conflicts"), ", ", "+"))
	if inReview[0] == "true/" || inReview[len(inReview)-1] != "false/" {
		t.Errorf("clusters with conflicts do not come first: %s", inReview)
	}
	doubtful := found.Result.Doubtful
	must(t, found.TakeOut([]int{3}))
	if equal(t, firstThree(), "2/ 2/ 1/"); found.Result.Doubtful != doubtful-1 {
		t.Errorf("%d doubtful clusters became %d", doubtful, found.Result.Doubtful)
	}
}

func TestLooseMatchingFindsFreeTextAndExplainsIt(t *testing.T) {
	const content = `Title
Orvex Compact Espresso Machine EM-420 Silver
Tallis Cordless Drill 18V with Case
orvex em420 espresso maker (compact)
Brightwell Floor Lamp Brass
Tallis 18 V drill - cordless
Nimbus Wool Travel Blanket
`
	request := on("Title")
	if found := find(t, nil, request, content); found.Result.Clusters > 0 {
		t.Errorf("%+v", found.Result)
	}
	request.Loose = true
	found := find(t, nil, request, content)
	equal(t, written(t, found.WriteRows, "ClusterId"), "1 2 1 4 2 6")
	equal(t, written(t, found.WritePairs, "Title_Weight"), written(t, found.WritePairs, "MatchingScore"))
	request.MinScore = 95
	equal(t, written(t, find(t, nil, request, content).WriteRows, "ClusterId"), "1 2 3 4 5 6")
}

func TestTheSecondFileMayHaveOtherNames(t *testing.T) {
	const ours, theirs = "Town,Year\nKingsholme,1900\nFarrowby,1901\n", "City,Year,Town\nFarrowby,2009,x\nElsewhere,2008,Kingsholme\n"
	request := on("Town")
	request.WithColumns = map[string]string{"city": "town"}
	equal(t, written(t, find(t, nil, request, ours, theirs).WriteRows, "Town", "Town_Input", "ClusterId"),
		"Kingsholme//1 Farrowby//2 Farrowby/x/2 Elsewhere/Kingsholme/4")
	for want, names := range map[string]map[string]string{
		`column "Cty"`: {"Cty": "Town"}, `that file has only "Town", "Year"`: {"City": "Twn"},
		"stands for two columns": {"City": "Town", "Year": "Town"},
	} {
		request.WithColumns = names
		if _, err := try(t, nil, request, ours, theirs); kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestAnInputColumnMakesRoomForOurs(t *testing.T) {
	equal(t, written(t, find(t, nil, on("A"), "A,Source\nx,web\n", "A,Source\nx,shop\n").WriteRows, "Source_Input", "Source"), "web/1 shop/2")
	for _, format := range []kb.Format{kb.CSV, kb.Parquet, kb.JSONL, kb.XLSX} {
		file := match.File{Name: "a.csv", Content: strings.NewReader("A\nx\ny\nx\n")}
		var found *match.Matches
		var out *bytes.Buffer
		for range 3 { // each night's output is the next one's input
			var err error
			found, err = match.Find(t.Context(), nil, match.Request{On: on("A").On, NoBOM: true}, file)
			must(t, err)
			t.Cleanup(found.Close)
			out = new(bytes.Buffer)
			must(t, found.WriteRows(t.Context(), match.Output{Writer: out, Format: format}))
			file = match.File{Name: "a." + string(format), Content: bytes.NewReader(out.Bytes())}
		}
		equal(t, written(t, found.WriteRows, "ClusterId", "ClusterId_Input", "ClusterId_Input_Input"), "1/1/1 2/2/2 1/1/1")
		if format == kb.Parquet {
			type row struct {
				Old int64 `parquet:"ClusterId_Input_Input"`
			}
			if rows, err := parquet.Read[row](bytes.NewReader(out.Bytes()), int64(out.Len())); err != nil || rows[1].Old != 2 {
				t.Error(rows, err)
			}
		}
	}
}

func TestASecondPhoneIsAConflictUnlessMuchElseAgrees(t *testing.T) {
	for columns, want := range map[string]string{household: "2/ 2/", "First Last Born Phone": "2/Phone 2/Phone"} {
		w := newTown(3, columns)
		c := w.customer()
		w.add(c, c.with("Phone", "01632 960111"))
		w.addOrdinary(100)
		firstTwo := func(request match.Request) string {
			request.Conflicts = true
			return strings.Join(strings.Fields(written(t, w.file.match(t, request).WriteRows, "ClusterSize", "Conflicts"))[:2], " ")
		}
		equal(t, firstTwo(match.Request{}), want)
		equal(t, firstTwo(match.Request{MustAgree: []string{"Phone"}}), "1/ 1/")
	}
}

func TestATypoIsFoundBetweenTwoTinyFiles(t *testing.T) {
	found := find(t, nil, on("Town"), "Town\nKingsholme\nFarrowby\n", "Town\nKingsholm\nFarrowby\n")
	equal(t, written(t, found.WriteRows, "ClusterId"), "1 2 1 2")
}

func TestARepeatedCellIsNoSwap(t *testing.T) {
	const others = "Fen Court,2,7\nLinnet Lodge,3,9\nCopper Hall,4,8\n"
	found := find(t, nil, on("Name", "Floor", "Flat"), "Name,Floor,Flat\nAsh House,1,1\nAsh House,1,2\n"+others)
	equal(t, written(t, found.WriteRows, "ClusterId"), "1 2 3 4 5")
	request := on("Name", "Billing", "Shipping")
	request.MinScore = 1
	found = find(t, nil, request, "Name,Billing,Shipping\nAsh House,Leeds,Leeds\nAsh House,Leeds,Truro\n"+others)
	equal(t, written(t, found.WritePairs, "Shipping_Agreement"), "different")
}

func TestLooseMatchingDoesNotJoinRowsThatHaveOnlyATown(t *testing.T) {
	request := on("Name", "Street", "Town")
	request.Loose = true
	if r := find(t, nil, request, "Name,Street,Town\n"+strings.Repeat("Unknown,N/A,Farrowby\n", 5)).Result; r.Clusters > 0 {
		t.Errorf("%+v", r)
	}
}

func TestAPlaceholderDoesNotSurviveARealValue(t *testing.T) {
	found := find(t, nil, on("K"), "K,Phone\nk,unknown\nk,unknown\nk,555\n")
	for _, rule := range []match.Survivor{match.MostComplete, match.Longest, match.Merged} {
		write := func(ctx context.Context, to match.Output) error { return found.WriteSurvivors(ctx, to, rule) }
		equal(t, written(t, write, "Phone"), "555")
	}
}

func TestPairsThatAreTakenForRelativesAreCounted(t *testing.T) {
	w := newTown(4, "First Last Born Email Street Phone")
	for range 25 {
		c := w.customer()
		w.add(c, another(w, c, "Street", "Phone"))
	}
	w.addOrdinary(60)
	if found := w.file.match(t, match.Request{}); !warns(found, "25 pairs of rows are equal in several columns") {
		t.Errorf("%q", found.Result.Warnings)
	}
	if found := w.file.match(t, match.Request{MustAgree: []string{"First", "Born"}}); warns(found, "kept apart") {
		t.Errorf("%q", found.Result.Warnings)
	}
}
