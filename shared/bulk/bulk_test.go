package bulk_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"dqs/shared/bulk"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

func TestASplitFileComesOutAsIfCleansedWhole(t *testing.T) {
	w, content := newWorld(t), orders(1000)
	w.put("orders/all.csv", content)
	pieces := w.begin(request())
	if len(pieces) < 3 {
		t.Fatalf("the file is in only %d pieces", len(pieces))
	}
	slices.Reverse(pieces)
	r := w.finish(append(pieces, pieces[1])) // workers come in any order, and may be tried again

	rows, newValues, result := w.cleansedAlone(content, 1)
	equal(t, "the rows", w.joined(r.Cleansed[0].Outputs), rows)
	equal(t, "the new values", w.get(r.NewValues["City"]), newValues)
	equal(t, "the result", r.Result, result)
	equal(t, "the outputs", w.outputs(r), r.Cleansed[0].Outputs)
}

func TestAPrefixTakesEveryFormatAndSkipsWhatIsNoData(t *testing.T) {
	type order struct{ Town string }
	var columnar, packed bytes.Buffer
	w := newWorld(t)
	w.check(parquet.Write(&columnar, slices.Repeat([]order{{"Bonn"}}, 900), parquet.MaxRowsPerRowGroup(100)))
	packer, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	_, err := io.WriteString(packer, orders(200))
	w.check(errors.Join(err, packer.Close()))
	for key, content := range map[string]string{
		"orders/_day=1/a.csv": "Order;Town\n1;Cologne\n", "orders/b.jsonl": `{"Town": "Ulm"}`,
		"orders/c.parquet": columnar.String(), "orders/d.csv.gz": packed.String(),
		"orders/_SUCCESS": "", "orders/_temporary/a.csv": orders(1), "orders_backup/a.csv": orders(1),
	} {
		w.put(key, content)
	}
	r := w.finish(w.begin(request()))

	rows := map[string]int{}
	for _, file := range r.Cleansed {
		rows[strings.TrimPrefix(file.Key, "orders/")] = file.Rows
		equal(t, file.Key+" is said to be unsplit", file.Unsplit != "", file.Key == "orders/d.csv.gz")
	}
	equal(t, "the rows", rows, map[string]int{"_day=1/a.csv": 1, "b.jsonl": 1, "c.parquet": 900, "d.csv.gz": 200})
	equal(t, "rows, files and skipped", []int{r.Rows, r.Files, r.Skipped}, []int{1102, 4, 2})
	equal(t, "the skipped", r.SkippedKeys, []string{"orders/_SUCCESS", "orders/_temporary/a.csv"})
	if got := w.get("cleansed/Geo/december/rows/_day=1/a.csv.csv"); !strings.Contains(got, "1,Cologne,Köln,") {
		t.Errorf("the partition's file has %q", got)
	}
}

func TestAKeyTakesThatFileAlone(t *testing.T) {
	w, one := newWorld(t), request()
	w.put("orders/a.csv", orders(2))
	w.put("orders/a.csv.old", orders(3))
	one.Prefix, one.Key = "", "orders/a.csv"
	r := w.finish(w.begin(one))
	equal(t, "files and rows", []int{r.Files, r.Rows}, []int{1, 2})
}

func TestAFileThatIsNamedLikeAPartOverwritesNone(t *testing.T) {
	w := newWorld(t)
	w.put("orders/a.csv", orders(300))
	w.put("orders/a.csv.part-00001", orders(1))
	allCSV := request()
	allCSV.Input.Format = kb.CSV
	r := w.finish(w.begin(allCSV))
	if len(r.Cleansed) != 2 {
		t.Fatalf("these failed: %+v", r.Failed)
	}
	for i, rows := range []int{300, 1} {
		want, _, _ := w.cleansedAlone(orders(rows), 1)
		equal(t, r.Cleansed[i].Key, w.joined(r.Cleansed[i].Outputs), want)
	}
}

func TestARunKeepsItsVersionAndNeedsNoDatabase(t *testing.T) {
	w, content := newWorld(t), orders(300)
	w.put("orders/a.csv", content)
	pieces := w.begin(request())
	w.publish("Value\nUlm\n")
	_, _, first := w.cleansedAlone(content, 1)
	_, _, second := w.cleansedAlone(content, 2)
	w.check(w.store.Close())
	equal(t, "the run that had begun", w.finish(pieces).Result, first)

	// A warm worker must not carry one run's version or pieces into the next.
	warm := w.worker()
	for version, want := range []int{0: second.Counts.New, 1: first.Counts.New} {
		run, pinned := "version "+strconv.Itoa(version), request()
		pinned.Version, pinned.PartBytes = version, 0
		_, err := w.worker().Plan(t.Context(), run, pinned)
		w.check(err)
		_, err = w.worker().Gather(t.Context(), run)
		w.check(err)
		_, err = warm.Cleanse(t.Context(), run, 0)
		w.check(err)
		summary, err := warm.Report(t.Context(), run)
		w.check(err)
		equal(t, run+": new values", summary.Counts.New, want)
	}
	if first.Counts.New == second.Counts.New {
		t.Error("the versions cannot be told apart")
	}
}

func TestABadFileFailsAloneAndLeavesNoOutput(t *testing.T) {
	w := newWorld(t)
	for key, content := range map[string]string{
		"orders/a replaced.csv": orders(300), "orders/b good.csv": orders(7), "orders/empty.csv": "",
		"orders/no column.csv":        "Order,Place\n1,Bonn\n",
		"orders/no column, large.csv": strings.Replace(orders(300), "Town", "Place", 1),
	} {
		w.put(key, content)
	}
	pieces := w.begin(request())
	_, err := w.worker().Cleanse(t.Context(), runName, pieces[0])
	w.check(err)
	w.put("orders/a replaced.csv", orders(301))
	r := w.finish(pieces[1:])

	_, newValues, result := w.cleansedAlone(orders(7), 1)
	equal(t, "the result", r.Result, result)
	equal(t, "the new values", w.get(r.NewValues["City"]), newValues)
	equal(t, "the outputs", w.outputs(r), []string{r.Output + "b good.csv.csv"})
	equal(t, "files and failed files", []int{r.Files, r.FailedFiles, len(r.Failed)}, []int{5, 4, 4})
	for _, file := range r.Failed {
		if file.Error == "" || file.ErrorCode == "" {
			t.Errorf("no reason is given: %+v", file)
		}
	}
}

var errOutage = errors.New("the bucket does not answer")

type unreadable struct{ folder }

func (unreadable) Read(context.Context, string, bulk.Object, int64, int64) (io.ReadCloser, error) {
	return nil, errOutage
}

func TestAFaultIsLeftToARetry(t *testing.T) {
	w := newWorld(t)
	w.put("orders/a.csv", orders(300))
	pieces := w.begin(request())
	failing := &bulk.Runner{Storage: unreadable{w.files}}
	_, err := failing.Cleanse(t.Context(), runName, 0)
	for _, err := range []error{err, failing.Split(t.Context(), runName, 0)} {
		if !errors.Is(err, errOutage) || kb.AsProblem(err) != nil {
			t.Errorf("got %v, want the fault", err)
		}
	}
	r := w.finish(pieces)
	equal(t, "failed files and rows", []int{r.FailedFiles, r.Rows}, []int{0, 300})
}

func TestAStepThatNeverSucceededFailsItsFile(t *testing.T) {
	w, ctx := newWorld(t), t.Context()
	for _, name := range []string{"a", "b", "c"} {
		w.put("orders/"+name+".csv", orders(3))
	}
	w.put("orders/d.csv", orders(300))
	w.put("orders/e.csv", orders(300))
	large, err := w.worker().Plan(ctx, runName, request())
	w.check(err)
	equal(t, "the large files", large, []int{3, 4})
	w.check(w.worker().AbandonSplit(ctx, runName, 3, "out of memory"))
	_, err = w.worker().Gather(ctx, runName)
	w.check(err)
	_, err = w.worker().Cleanse(ctx, runName, 0)
	w.check(err)
	w.check(w.worker().AbandonPiece(ctx, runName, 0, "only its answer was lost"))
	w.check(w.worker().AbandonPiece(ctx, runName, 1, "timed out"))
	r := w.finish(nil)

	equal(t, "the outputs", w.outputs(r), []string{r.Output + "a.csv.csv"})
	if len(r.Failed) != 4 {
		t.Fatalf("these failed: %+v", r.Failed)
	}
	for i, want := range []string{"timed out", "its worker stopped", "out of memory", "its worker stopped"} {
		if file := r.Failed[i]; !strings.Contains(file.Error, want) || file.ErrorCode != "" {
			t.Errorf("got %+v, want a fault that says %q", file, want)
		}
	}
}

func TestARunThatCannotBeginIsRefusedAndWritesNothing(t *testing.T) {
	w := newWorld(t)
	w.put("orders/a.csv", orders(3))
	w.finish(w.begin(request()))
	before, err := w.files.keys(results, "")
	w.check(err)
	for name, c := range map[string]struct {
		change func(*bulk.Request)
		want   kb.Code
	}{
		runName:             {func(*bulk.Request) {}, kb.Refused},
		"a/b":               {func(*bulk.Request) {}, kb.BadSettings},
		"..":                {func(*bulk.Request) {}, kb.BadSettings},
		"prefix and key":    {func(r *bulk.Request) { r.Key = "orders/a.csv" }, kb.BadSettings},
		"no map":            {func(r *bulk.Request) { r.Map = nil }, kb.BadSettings},
		"tiny parts":        {func(r *bulk.Request) { r.PartBytes = 10 }, kb.BadSettings},
		"no files":          {func(r *bulk.Request) { r.Prefix = "order" }, kb.NotFound},
		"no knowledge base": {func(r *bulk.Request) { r.KnowledgeBase = "Other" }, kb.NotFound},
		"no version":        {func(r *bulk.Request) { r.Version = 2 }, kb.NotFound},
		"no domain":         {func(r *bulk.Request) { r.Map["Town"] = "Village" }, kb.NotFound},
	} {
		changed := request()
		c.change(&changed)
		_, err := w.worker().Plan(t.Context(), name, changed)
		if problem := kb.AsProblem(err); problem == nil || problem.Code != c.want {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
	after, err := w.files.keys(results, "")
	w.check(err)
	equal(t, "the results", after, before)
}

func TestAStepRefusesWhatItsRunDoesNotHave(t *testing.T) {
	w := newWorld(t)
	w.put("orders/a.csv", orders(3))
	w.begin(request())
	_, noRun := w.worker().Gather(t.Context(), "unplanned")
	_, noPiece := w.worker().Cleanse(t.Context(), runName, 1)
	for _, err := range []error{noRun, noPiece, w.worker().Split(t.Context(), runName, -1)} {
		if kb.AsProblem(err) == nil {
			t.Errorf("got %v, want a problem", err)
		}
	}
}

func TestWorkersKnowTheDismissalsAndRulesOfTheirVersion(t *testing.T) {
	w, write := newWorld(t), catalog.Write{KnowledgeBase: "Geo"}
	_, err := w.store.Edit(t.Context(), write, "City", catalog.Edit{Action: catalog.Dismiss, Value: "Cloogne"})
	w.check(err)
	rewriting := kb.Settings{Rewrite: []kb.Rewrite{{Find: "^Greater ", Replace: ""}}}
	_, err = w.store.Define(t.Context(), write, "test", kb.Config{Domains: map[string]kb.Settings{"City": rewriting}})
	w.check(err)
	w.publish("Value\nUlm\n")
	w.put("orders/all.csv", "Order,Town\n1,Cloogne\n2,Greater Bonn\n3,Colognne\n")
	suggesting := request()
	suggesting.Suggest = true
	r := w.finish(w.begin(suggesting))
	equal(t, "the counts", r.Counts, cleanse.Counts{New: 1, Corrected: 1, Suggested: 1})
	equal(t, "whether the dismissed value is new", strings.Contains(w.get(r.NewValues["City"]), "Cloogne"), false)
}
