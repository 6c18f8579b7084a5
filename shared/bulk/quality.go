package bulk

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/cleansing/gate"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/cleansing/tally"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// totals is what Report leaves for Record.
type totals struct {
	runs.Label
	KnowledgeBase string                     `json:"knowledgeBase"`
	Version       int                        `json:"version"`
	Suggests      bool                       `json:"suggests"`
	Domains       []string                   `json:"domains"` // by column
	Records       pipeline.Counts            `json:"records"`
	Columns       []pipeline.Column          `json:"columns"`
	Unknown       map[string][]tally.Counted `json:"unknown"` // by domain
	IsCut         bool                       `json:"isCut"`
	Failures      []gate.Failure             `json:"failures"`
}

// failures applies the run's conditions to its totals. A run of which no file could be read passes no gate.
func (p *plan) failures(conditions gate.Gate, total sum, failedFiles int) []gate.Failure {
	failures := conditions.Failures(total.records, total.columns)
	if len(p.FailIf) > 0 && failedFiles == len(p.Files) {
		failures = append(failures, gate.Failure{Condition: "readableFiles<1", Figure: "0", Limit: "1"})
	}
	return failures
}

// addQuality completes the report of a run that has a name or conditions.
func (whole *report) addQuality(p *plan, conditions gate.Gate, total sum, failures []gate.Failure) {
	passed := len(failures) == 0
	whole.Passed, whole.Run, whole.Blanks = &passed, text.Normalize(p.Label.Name), map[string]int{}
	for _, column := range total.columns {
		whole.Blanks[column.Name] = column.Blanks.Sum()
	}
	for _, f := range failures {
		whole.Failures = append(whole.Failures, cleanse.Failure(f))
	}
	whole.Warnings = append(whole.Warnings, problem.Strings(conditions.Warnings(p.Suggest || p.AutoCorrect))...)
	for i := 0; !passed && i < len(whole.Cleansed); i++ {
		whole.Cleansed[i].Outputs = []string{}
	}
	if whole.FailedFiles > 0 {
		whole.Warnings = append(whole.Warnings, fmt.Sprintf("the totals leave out %s",
			text.Count(whole.FailedFiles, "file that has failed", "files that have failed")))
	}
}

func (s sum) forRecord(p *plan, failures []gate.Failure) totals {
	t := totals{
		Label: p.Label, KnowledgeBase: p.Manifest.KnowledgeBase, Version: p.Manifest.Version,
		Suggests: p.Suggest || p.AutoCorrect, Records: s.records, Columns: s.columns,
		Unknown: map[string][]tally.Counted{}, IsCut: s.isCut, Failures: failures,
	}
	for _, column := range s.columns {
		t.Domains = append(t.Domains, p.Map[column.Name])
	}
	for domain, unknown := range s.newValues {
		t.Unknown[domain] = unknown.Spellings(unknown.Len())
	}
	return t
}

// Record stores a named run after Report has ended it. Repeated calls store the run only once.
func Record(ctx context.Context, c *catalog.Catalog, s Storage, run string) error {
	if unfit.MatchString(run) {
		return problem.New(kb.BadSettings, problem.BadName, "%s cannot be the name of a run", text.Quote(run))
	}
	t, err := need[totals](ctx, s, keyOf(run, totalsRecord))
	if err != nil {
		return err
	}
	report := runs.Report{Label: t.Label, Suggests: t.Suggests, Domains: t.Domains, Failures: t.Failures}
	report.Records, report.Columns, report.IsPruned = t.Records, t.Columns, t.IsCut
	wanted := snapshot.Request{
		KnowledgeBase: t.KnowledgeBase, Version: t.Version, Domains: slices.Sorted(maps.Keys(t.Unknown)),
	}
	for _, domain := range wanted.Domains {
		unknown := pipeline.Unknown{Domain: domain, Tally: tally.New()}
		for _, counted := range t.Unknown[domain] {
			unknown.Add(counted)
		}
		report.Unknown = append(report.Unknown, unknown)
	}
	if report.Version, err = snapshot.Load(ctx, store.Behind(c), wanted); err == nil {
		_, err = runs.Record(ctx, store.Behind(c), report, time.Now) // the report has warned already
	}
	return err
}
