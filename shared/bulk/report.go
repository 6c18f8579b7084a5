package bulk

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"

	"golang.org/x/sync/errgroup"

	"dqs/shared/cleanse"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// Summary is the result of a run. Its counts leave out the files that failed.
type Summary struct {
	cleanse.Result
	Files       int               `json:"files"`
	FailedFiles int               `json:"failedFiles"`
	Skipped     int               `json:"skipped"`   // objects that are no data, such as _SUCCESS
	Output      string            `json:"output"`    // the folder of the cleansed files
	NewValues   map[string]string `json:"newValues"` // keys, by domain
	Report      string            `json:"report"`    // its key
}

// report is a Summary with each file.
type report struct {
	Summary
	Failed      []failedFile   `json:"failed"`
	Cleansed    []cleansedFile `json:"cleansed"`
	SkippedKeys []string       `json:"skippedKeys,omitempty"`
}

type failedFile struct {
	Key string `json:"key"`
	failure
}

type cleansedFile struct {
	Key      string   `json:"key"`
	Rows     int      `json:"rows"`
	Outputs  []string `json:"outputs"` // in the order of their rows
	Unsplit  string   `json:"unsplit,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// sum is the outcomes of the files that have not failed.
type sum struct {
	records   pipeline.Counts
	columns   []pipeline.Column
	newValues map[string]*tally.Tally
	isCut     bool
	warnings  []string
}

// Report ends a run. If any part of a file has failed, the outputs of its other parts are deleted, so that no file is
// half written. If a failure condition holds for the totals, the outputs of every file are deleted.
func (r *Runner) Report(ctx context.Context, run string) (Summary, error) {
	if err := r.enterPieces(ctx, run); err != nil {
		return Summary{}, err
	}
	splits, err := r.splits(ctx)
	if err != nil {
		return Summary{}, err
	}
	err = r.eachOutcome(ctx, func(c piece, o outcome) {
		splits[c.File].failure = cmp.Or(splits[c.File].failure, o.failure)
	})
	if err != nil {
		return Summary{}, err
	}
	whole, total, err := r.compile(ctx, splits)
	if err != nil {
		return Summary{}, err
	}
	p := r.plan
	conditions, err := p.gate()
	if err != nil {
		return Summary{}, err
	}
	failures := p.failures(conditions, total, whole.FailedFiles)
	if p.Label.Name != "" {
		if err := save(ctx, r.Storage, keyOf(run, totalsRecord), total.forRecord(p, failures)); err != nil {
			return Summary{}, err
		}
	}
	if len(p.FailIf) > 0 || p.Label.Name != "" {
		whole.addQuality(p, conditions, total, failures)
	}
	passed := len(failures) == 0
	if err := r.removeOutputs(ctx, func(c piece) bool { return !passed || splits[c.File].Error != "" }); err != nil {
		return Summary{}, err
	}
	for domain, unknown := range total.newValues {
		key := r.plan.folder() + "new-values/" + domain + ".csv"
		whole.NewValues[domain] = key
		layout := r.plan.layout()
		layout.Format, layout.Delimiter = kb.CSV, ','
		write := func(w io.Writer) error { return valuelist.WriteProposals(w, layout, unknown.Proposals()) }
		if err := r.Storage.Put(ctx, key, write); err != nil {
			return Summary{}, err
		}
	}
	return whole.Summary, r.Storage.Put(ctx, whole.Report, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(whole)
	})
}

// eachOutcome visits the pieces in order, and holds only a few outcomes at a time.
func (r *Runner) eachOutcome(ctx context.Context, visit func(piece, outcome)) error {
	// The fewer the pieces, the more new values each may have.
	step := min(len(r.pieces)/(mostRead/mostNewValues)+1, atOnce)
	for start := 0; start < len(r.pieces); start += step {
		few := make([]outcome, min(step, len(r.pieces)-start))
		group, ctx := errgroup.WithContext(ctx)
		for i := range few {
			group.Go(func() (err error) {
				var found bool
				key := keyOf(r.plan.Run, outcomeRecord(start+i))
				if few[i], found, err = load[outcome](ctx, r.Storage, key); !found {
					few[i].failure = unheardOf
				} else if few[i].Error == "" && few[i].Columns == nil {
					few[i].failure = outdated
				}
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for i, o := range few {
			visit(r.pieces[start+i], o)
		}
	}
	return nil
}

func (r *Runner) removeOutputs(ctx context.Context, goes func(piece) bool) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for _, c := range r.pieces {
		if goes(c) {
			group.Go(func() error { return r.Storage.Delete(ctx, r.plan.outputOf(c)) })
		}
	}
	return group.Wait()
}

func (r *Runner) compile(ctx context.Context, splits []split) (report, sum, error) {
	p := r.plan
	files := make([]cleansedFile, len(p.Files))
	total := sum{newValues: map[string]*tally.Tally{}}
	for _, name := range p.columns() {
		total.columns = append(total.columns, pipeline.Column{Name: name})
	}
	err := r.eachOutcome(ctx, func(c piece, o outcome) {
		if f := &files[c.File]; splits[c.File].Error == "" {
			f.Rows += o.Records.Sum()
			f.Outputs = append(f.Outputs, p.outputOf(c))
			f.Warnings = append(f.Warnings, o.Warnings...)
			total.add(o)
		}
	})
	whole := report{SkippedKeys: p.Skipped, Failed: []failedFile{}, Cleansed: []cleansedFile{}}
	for i, s := range splits {
		if s.Error != "" {
			whole.Failed = append(whole.Failed, failedFile{p.Files[i].Key, s.failure})
			continue
		}
		f := files[i]
		f.Key, f.Unsplit, f.Warnings = p.Files[i].Key, s.Unsplit, append(s.Warnings, f.Warnings...)
		whole.Cleansed = append(whole.Cleansed, f)
	}
	whole.Summary = Summary{
		Result:      total.result(p),
		Files:       len(p.Files),
		FailedFiles: len(whole.Failed),
		Skipped:     p.AllSkipped,
		Output:      p.folder() + "rows/",
		NewValues:   map[string]string{},
		Report:      p.reportKey(),
	}
	return whole, total, err
}

func (s *sum) add(o outcome) {
	for domain, values := range o.NewValues {
		if s.newValues[domain] == nil {
			s.newValues[domain] = tally.New()
		}
		for _, v := range values {
			s.newValues[domain].Add(v)
		}
		o.IsCut = s.newValues[domain].Prune(mostNewValues/len(o.NewValues)) || o.IsCut
	}
	s.records.Add(o.Records)
	for i, column := range o.Columns {
		s.columns[i].Add(column)
	}
	if o.IsCut {
		s.isCut = true
		o.Knowledge = append(o.Knowledge, "there are too many new values to list them all, "+
			"so the rarer ones are left out, and the counts of others may be too low")
	}
	for _, warning := range o.Knowledge {
		if !slices.Contains(s.warnings, warning) {
			s.warnings = append(s.warnings, warning)
		}
	}
}

func (s *sum) result(p *plan) cleanse.Result {
	result := cleanse.Result{
		KnowledgeBase: p.Manifest.KnowledgeBase,
		Version:       p.Manifest.Version,
		Rows:          s.records.Sum(),
		Counts:        cleanse.Counts(s.records.Named()),
		Columns:       map[string]cleanse.Counts{},
		Warnings:      s.warnings,
	}
	for _, column := range s.columns {
		result.Columns[column.Name] = cleanse.Counts(column.Cells.Named())
	}
	return result
}
