package job_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/console"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// world is a store and a folder, whose jobs wait until the test runs them.
type world struct {
	*testing.T
	location, folder string
	store            *catalog.Catalog
	files            *failingFiles
	jobs             job.Manager
}

// failingFiles fail the Put of that number, counted from 1, either before or after they have stored the file.
type failingFiles struct {
	job.Files
	puts, failing int
	afterStoring  bool
}

func (f *failingFiles) Put(ctx context.Context, key string, write func(io.Writer) error) error {
	if strings.HasSuffix(key, "progress.json") {
		return nil // it is written by the clock
	}
	f.puts++
	fails := f.puts == f.failing
	if fails && !f.afterStoring {
		return errors.New("the disk is full")
	}
	if err := f.Files.Put(ctx, key, write); err != nil || !fails {
		return err
	}
	return errors.New("the answer was lost")
}

func openWorld(t *testing.T, root string) *world {
	w := &world{T: t, location: filepath.Join(root, "dqs.db"), folder: filepath.Join(root, "files")}
	var err error
	w.store, err = catalog.Open(t.Context(), w.location, catalog.Options{Create: true})
	w.must(err)
	t.Cleanup(func() { _ = w.store.Close() })
	folder, err := console.Folder(w.folder)
	w.must(err)
	w.files = &failingFiles{Files: folder}
	w.jobs.LostBefore = func() time.Time { return time.Time{} }
	w.jobs.Runner = job.Runner{
		Storage: job.Storage{Files: w.files},
		Store:   func(context.Context) (*catalog.Catalog, error) { return w.store, nil },
		Config:  func(context.Context, string) (kb.Config, error) { return kb.Config{}, nil },
		Log:     slog.New(slog.DiscardHandler),
	}
	return w
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) order(work job.Work) string {
	w.Helper()
	ctx, stopWaiting := context.WithCancel(w.Context())
	defer stopWaiting()
	w.jobs.Launch = func(context.Context, string) error {
		stopWaiting()
		return nil
	}
	id, err := w.jobs.Start(ctx, job.Order{By: "steward", KnowledgeBase: "Geo"}, work)
	w.must(err)
	return id
}

func (w *world) do(work job.Work) job.Job {
	w.Helper()
	done, err := w.jobs.Run(w.Context(), w.order(work))
	if w.must(err); done.State != job.Done {
		w.Fatalf("%s: %v", done.State, done.Problem)
	}
	return done
}

func (w *world) base() steward.Base {
	base, err := steward.Steward{Catalog: w.store}.BaseIfThere(w.Context(), "Geo")
	w.must(err)
	return base
}

func (w *world) city() steward.Domain { return w.base().Named("City", false) }

func (w *world) upload(content string) job.Input {
	key := job.UploadKey(job.NewID())
	w.must(w.files.Put(w.Context(), key, func(out io.Writer) error {
		_, err := io.WriteString(out, content)
		return err
	}))
	return job.Input{File: job.File{Key: key, Name: "towns.csv"}}
}

func (w *world) load(content string) job.ImportRequest {
	columns := []ledger.Column{{Name: "Value", Role: ledger.ValueRole}, {Name: "Type", Role: ledger.TypeRole}}
	return job.ImportRequest{Input: w.upload("Value,Type\n" + content), Domain: w.city().Ref, Columns: columns}
}

func (w *world) publication() job.Work {
	work, _ := job.NewPublish(w.base(), w.base().DraftID, "a note")
	return work
}

const withRejects = "Hof,0\nJena,7\nUlm,0\n"

func (w *world) matching() *job.Match {
	return &job.Match{
		Input:   w.upload("Firm\nHarbor Light\nMonsoon Textiles\nHarbor Light\nMonsoon Textiles\n"),
		Columns: []job.Mapping{{Column: "Firm"}},
	}
}

// Each starts from two versions and an empty draft.
var workOfEachKind = map[string]func(*world) job.Work{
	"look":    func(w *world) job.Work { return job.LookFor(&job.Preview{ImportRequest: w.load(withRejects)}) },
	"preview": func(w *world) job.Work { return &job.Preview{ImportRequest: w.load(withRejects)} },
	"import":  func(w *world) job.Work { return &job.Import{ImportRequest: w.load(withRejects)} },
	"import into a new domain": func(w *world) job.Work {
		load := w.load(withRejects)
		load.Domain = steward.Ref{Name: "Town"}
		return &job.Import{ImportRequest: load}
	},
	"import that replaces": func(w *world) job.Work {
		load := w.load("Bonn,0\n" + withRejects)
		load.Choices.Mode = kb.Replace
		return &job.Import{ImportRequest: load, IfDraft: w.base().DraftID}
	},
	"import that fails": func(w *world) job.Work { return &job.Import{ImportRequest: w.load("\"Hof,0\n")} },
	"list-rejects": func(w *world) job.Work {
		id := w.do(&job.Import{ImportRequest: w.load(withRejects)}).ID
		file, _ := w.jobs.RejectsAt(w.base().Draft[0].Rejects)
		return &job.ListRejects{ImportID: id, File: file}
	},
	"export": func(w *world) job.Work { return &job.Export{Domain: w.city().Ref, Format: kb.CSV} },
	"cleanse": func(w *world) job.Work {
		return &job.Cleanse{Input: w.upload("Ort\nBonn\nUlm\n"), Columns: []job.Mapping{{Column: "Ort", Domain: w.city().Ref}}, Format: kb.CSV}
	},
	"discover": func(w *world) job.Work {
		return &job.Discover{Input: w.upload("Ort\nBonn\nUlm\n"), Column: "Ort", Target: w.city().Ref}
	},
	"match": func(w *world) job.Work { return w.matching() },
	"match-download": func(w *world) job.Work {
		return &job.MatchDownload{MatchID: w.do(w.matching()).ID, TakenOut: []linkage.Row{2}, Format: kb.CSV}
	},
	"publish": func(w *world) job.Work {
		w.do(&job.Import{ImportRequest: w.load("Ulm,0\n")})
		return w.publication()
	},
	"discard": func(w *world) job.Work {
		id := w.do(&job.Import{ImportRequest: w.load("Ulm,0\n")}).ID
		work, _ := job.NewDiscard(w.base(), w.base().DraftID, id)
		return work
	},
	"rollback": func(w *world) job.Work {
		work, _ := job.NewRollback(w.base(), w.base().DraftID, 1, "too soon")
		return work
	},
	"drop": func(w *world) job.Work {
		work, _ := job.NewDrop(w.base(), w.base().DraftID, w.city())
		return work
	},
}

var varying = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+Z|"(importId|draftId|DraftID)":"\w*"|"(?i:\w*seconds)":[\d.e-]+`)

// outcome runs a job as the state machine does. It returns the job, its downloads and all that the store then has.
func (w *world) outcome(id string) (outcome string, failures int) {
	w.Helper()
	for _, err := w.jobs.Run(w.Context(), id); err != nil; _, err = w.jobs.Run(w.Context(), id) {
		if failures++; failures > 1 {
			w.Fatal(err)
		}
		w.refuseWrites("")
	}
	ended, err := w.jobs.Job(w.Context(), id)
	w.must(err)
	history, err := w.store.History(w.Context(), "Geo", "")
	w.must(err)
	draft, err := w.store.FindChanges(w.Context(), catalog.ChangeFilter{KnowledgeBase: "Geo", From: catalog.Empty, To: catalog.Draft})
	w.must(err)
	all := []any{ended, history, draft}
	for _, file := range ended.Downloads() {
		content, err := os.ReadFile(filepath.Join(w.folder, file.Key))
		w.must(err)
		all = append(all, string(content))
	}
	encoded, err := json.Marshal(all)
	w.must(err)
	return varying.ReplaceAllString(strings.ReplaceAll(string(encoded), filepath.ToSlash(w.folder), ""), ""), failures
}

func (w *world) tables() (names []string) {
	var list string
	const query = "SELECT group_concat(name) FROM sqlite_schema WHERE type = 'table' AND name LIKE 'dqs%'"
	w.must(testkit.Connect(w, w.location).QueryRowContext(w.Context(), query).Scan(&list))
	return strings.Split(list, ",")
}

// refuseWrites makes every write to one table fail, or to none for "".
func (w *world) refuseWrites(table string) {
	db := testkit.Connect(w, w.location)
	for _, write := range []string{"INSERT", "UPDATE", "DELETE"} {
		statement := "DROP TRIGGER IF EXISTS refuse_" + write
		if table != "" {
			statement = fmt.Sprintf("CREATE TRIGGER refuse_%s BEFORE %[1]s ON %s BEGIN SELECT RAISE(ABORT, 'refused'); END", write, table)
		}
		_, err := db.ExecContext(w.Context(), statement)
		w.must(err)
	}
}

func TestARetriedJobEndsAsIfNothingHadFailed(t *testing.T) {
	for name, workIn := range workOfEachKind {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			original := t.TempDir()
			w := openWorld(t, original)
			for _, content := range []string{"Bonn,0\n", "Köln,0\n"} {
				w.do(&job.Import{ImportRequest: w.load(content)})
				w.do(w.publication())
			}
			id := w.order(workIn(w))
			w.must(w.store.Close())
			another := func() *world {
				root := t.TempDir()
				w.must(os.CopyFS(root, os.DirFS(original)))
				return openWorld(t, root)
			}
			undisturbed := another()
			want, _ := undisturbed.outcome(id)
			if !strings.Contains(want, `"state":"done"`) {
				t.Fatal(want)
			}
			check := func(what string, w *world) (failures int) {
				got, failures := w.outcome(id)
				if got != want {
					t.Errorf("after a failure of %s:\n%s\nwant\n%s", what, got, want)
				}
				return failures
			}
			for put := range 2 * undisturbed.files.puts {
				w := another()
				w.files.failing, w.files.afterStoring = put/2+1, put%2 == 1
				if check(fmt.Sprintf("file %d", put/2+1), w) == 0 {
					t.Errorf("the failure of file %d went unnoticed", put/2+1)
				}
			}
			for _, table := range undisturbed.tables() {
				w := another()
				w.refuseWrites(table)
				check(table, w)
			}
		})
	}
}

func TestEveryKindOfJobIsRetried(t *testing.T) {
	for _, kind := range job.Kinds() {
		if workOfEachKind[kind] == nil {
			t.Errorf("there is no %s among the work", kind)
		}
	}
}
