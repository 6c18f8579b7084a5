package cleanse

import (
	"cmp"
	"context"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/query"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

// Mapping says which domain a column is checked against. A composite's field is
// written Place/City; a composite itself splits the column.
type Mapping struct {
	Column string
	Domain string
}

// Request is one run.
type Request struct {
	KnowledgeBase string
	Version       int // 0 for the published one
	Map           []Mapping
	Suggest       bool

	InputName  string      // its extension gives the input's format
	Input      kb.Settings // those that say how a file is read, with DateOrder and DecimalMark
	Format     kb.Format   // of the output; else as OutputName implies; else CSV
	OutputName string
	NoBOM      bool

	Query *tables.Query // if set, it is read in place of the input
	Into  *tables.Table // if set, Run writes there in place of the output

	// NewValues, if set, is called after the run for each mapped domain, with a function that writes the domain's
	// unknown values. Collecting those values takes memory.
	NewValues func(domain string, write func(w io.Writer, name string) error) error

	Draft       bool    // instead of a version
	AutoCorrect bool    // Suggest, and make those Corrected that are safe without review
	MinScore    float64 // of a suggestion, up to 1; 0 for the default
	Cache       *Cache  // nil to load the domains anew
	KeysMayLack bool    // a mapped column that no JSON record has is blank, and no mistake
	Loose       bool    // for Discover: also group values that only resemble each other

	// Run, if set, is the name under which the run is recorded in the store, with its unknown values.
	Run       string
	RequestID string // with Run: a call that is repeated with this id is recorded once
	// FailIf are conditions such as City:New+Suggested>5%.
	// If one holds, Run returns its Result with a kb.Quality Problem.
	FailIf []string

	optionsSlot
}

type optionsSlot = extra.Slot[extra.Cleansing]

// Cache keeps the domains of recent runs in memory. A run then asks the store only
// which version is published. The zero value is ready, and goroutines may share it.
type Cache struct{ versions snapshot.Cache }

func (r Request) load(ctx context.Context, c *catalog.Catalog) (*snapshot.Snapshot, error) {
	if r.Cache == nil {
		return snapshot.Load(ctx, store.Behind(c), r.wanted())
	}
	return r.Cache.versions.Load(ctx, store.Behind(c), r.wanted())
}

func (r Request) layout(format kb.Format, name string) table.Layout {
	layout := formats.LayoutFor(format, name)
	layout.Raw = kb.On(r.Input.Raw)
	layout.NoBOM = r.NoBOM
	return layout
}

func (r Request) check() error {
	switch {
	case len(r.Map) == 0:
		return problem.New(kb.BadSettings, problem.BadRequest, "map at least one column to a domain")
	case r.Draft && r.Version != 0:
		return problem.New(kb.BadSettings, problem.BadRequest,
			"cleanse against the draft or against a version, and not both")
	case r.Run != "":
		return cmp.Or(r.guessing().Check(), r.label().Check())
	}
	return r.guessing().Check()
}

func (r Request) label() runs.Label { return runs.Label{Name: r.Run, RequestID: r.RequestID} }

func (r Request) columns() (columns []string) {
	for _, mapping := range r.Map {
		columns = append(columns, mapping.Column)
	}
	return columns
}

func (r Request) wanted() snapshot.Request {
	wanted := snapshot.Request{KnowledgeBase: r.KnowledgeBase, Version: r.Version, Draft: r.Draft}
	for _, mapping := range r.Map {
		wanted.Domains = append(wanted.Domains, judge.DomainOf(mapping.Domain))
	}
	return wanted
}

func (r Request) guessing() pipeline.Guessing {
	return pipeline.Guessing{Suggest: r.Suggest, AutoCorrect: r.AutoCorrect, MinScore: r.MinScore}
}

func (r Request) options() judge.Options {
	wantsProposals := extra.Of(&r).Proposals != nil
	options := r.guessing().Options(r.Input, r.NewValues != nil || wantsProposals || r.Run != "")
	options.TallyCombinations = wantsProposals
	return options
}

// warn returns the warnings as a result has them.
func (r Request) warn(warnings []problem.Message) []string {
	if take := extra.Of(&r).Warnings; take != nil {
		take(warnings)
	}
	return problem.Strings(warnings)
}

// mostTallied bounds the memory of a run that needs only the most frequent of its unknown values.
const mostTallied = 2_000_000

func (r Request) job(version *snapshot.Snapshot) pipeline.Job {
	job := pipeline.Job{Version: version, Columns: r.columns(), Options: r.options()}
	for _, mapping := range r.Map {
		job.Domains = append(job.Domains, mapping.Domain)
	}
	if r.NewValues == nil && extra.Of(&r).Proposals == nil {
		job.MostTallied = mostTallied
	}
	return job
}

func (r Request) open(ctx context.Context, input io.Reader, columns []string) (*table.Table, error) {
	return r.openAs(ctx, input, table.Copy(r.InputName, r.Input, columns))
}

func (r Request) openAs(ctx context.Context, input io.Reader, reading table.Options) (*table.Table, error) {
	if r.Query != nil {
		return query.Open(ctx, r.Query.URL, r.Query.SQL, reading)
	}
	reading.KeysMayLack = r.KeysMayLack
	reading.KeepsStored = r.layout(r.Format, r.OutputName).Format == kb.XLSX
	return formats.Open(ctx, input, reading)
}

func (r Request) sink(ctx context.Context, output io.Writer, rows *table.Table) table.Sink {
	if r.Into != nil {
		return extra.Of(r.Into).Sink(ctx)
	}
	return formats.Copy(output, r.layout(r.Format, r.OutputName), rows)
}
