// Package cleanse checks a file's columns against one version of a knowledge
// base, and discovers values in a column. Rows stream through, so memory follows the domains.
package cleanse

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/judge"
	"dqs/shared/internal/similar"
	"dqs/shared/internal/snapshot"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/internal/typed"
	"dqs/shared/internal/valuelist"
	"dqs/shared/kb"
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

	// NewValues, if set, is called after the run for each mapped domain, with
	// what writes its unknown values. Those take memory.
	NewValues func(domain string, write func(w io.Writer, name string) error) error

	Draft       bool    // instead of a version
	AutoCorrect bool    // Suggest, and make the surest suggestions Corrected
	MinScore    float64 // of a suggestion, up to 1; 0 for the default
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
		return kb.Problemf(kb.BadSettings, "map at least one column to a domain")
	case r.Draft && r.Version != 0:
		return kb.Problemf(kb.BadSettings, "clean against the draft or against a version, and not both")
	case !(r.MinScore >= 0 && r.MinScore <= 1):
		return kb.Problemf(kb.BadSettings, "the least score is a number from 0 to 1")
	}
	return nil
}

func (r Request) wanted() snapshot.Request {
	wanted := snapshot.Request{KnowledgeBase: r.KnowledgeBase, Version: r.Version, Draft: r.Draft}
	for _, mapping := range r.Map {
		wanted.Domains = append(wanted.Domains, judge.DomainOf(mapping.Domain))
	}
	return wanted
}

func (r Request) options() judge.Options {
	return judge.Options{
		Notation:    typed.Notation{DateOrder: r.Input.DateOrder, DecimalMark: r.Input.DecimalMark},
		Suggest:     r.Suggest || r.AutoCorrect,
		AutoCorrect: r.AutoCorrect,
		Floor:       cmp.Or(r.MinScore, similar.DefaultFloor),
		Tally:       r.NewValues != nil,
	}
}

// inInput names the file in a Problem.
func (r Request) inInput(err error) error {
	if problem := kb.AsProblem(err); problem != nil {
		return kb.Problemf(problem.Code, "%s: %s", r.InputName, problem.Message)
	}
	return err
}

// Counts has one number for each status.
type Counts struct {
	Correct   int `json:"correct"`
	Corrected int `json:"corrected"`
	New       int `json:"new"`
	Suggested int `json:"suggested"`
	Invalid   int `json:"invalid"`
}

// Result is the account of a run.
type Result struct {
	KnowledgeBase string            `json:"knowledgeBase"`
	Version       int               `json:"version"`
	Draft         bool              `json:"draft,omitempty"` // on top of Version
	Rows          int               `json:"rows"`
	Counts        Counts            `json:"counts"` // of rows, by Record Status
	Columns       map[string]Counts `json:"columns"`
	Warnings      []string          `json:"warnings,omitempty"`
}

// Run copies input to output with the verdicts added. A bad file or request is
// a kb.Problem. After any error the output is incomplete, and must be dropped.
func Run(ctx context.Context, c *catalog.Catalog, request Request, input io.Reader, output io.Writer) (Result, error) {
	if err := request.check(); err != nil {
		return Result{}, err
	}
	version, err := snapshot.Load(ctx, store.Behind(c), request.wanted())
	if err != nil {
		return Result{}, err
	}
	return run(ctx, version, request, input, output)
}

func run(ctx context.Context, version *snapshot.Snapshot, request Request, input io.Reader, output io.Writer) (Result, error) {
	// So that a wrong mapping is found before the file is read, and is not blamed on it.
	if _, err := judge.NewPanel(version, domainsOf(request.Map), request.options()); err != nil {
		return Result{}, err
	}
	result := newResult(version, request)
	judges, err := stream(ctx, version, request, input, output, &result)
	if err != nil {
		return Result{}, request.inInput(err)
	}
	if err := handOverNewValues(request, judges); err != nil {
		return Result{}, err
	}
	return result, nil
}

func domainsOf(mappings []Mapping) (domains []string) {
	for _, mapping := range mappings {
		domains = append(domains, mapping.Domain)
	}
	return domains
}

func newResult(version *snapshot.Snapshot, request Request) Result {
	result := Result{KnowledgeBase: version.KnowledgeBase, Version: version.Version, Draft: request.Draft, Columns: map[string]Counts{}}
	where := fmt.Sprintf("version %d", version.Version)
	if request.Draft {
		where = "the draft"
	}
	warn := func(warning string) {
		if !slices.Contains(result.Warnings, warning) {
			result.Warnings = append(result.Warnings, warning)
		}
	}
	for _, name := range request.wanted().Domains {
		d := version.Domain(name)
		if d.Len() == 0 {
			warn(fmt.Sprintf("%s has no values in %s, so nothing is known", text.Quote(d.Name), where))
		}
		if c := d.Composite; c != nil && c.Stale > 0 {
			warn(fmt.Sprintf("in %s, %s ignored, such as %s, since a member is no longer a Correct value or a synonym",
				text.Quote(d.Name), text.Count(c.Stale, "combination is", "combinations are"), text.Quote(c.AStale)))
		}
	}
	return result
}

func handOverNewValues(request Request, judges []*judge.Judge) error {
	if request.NewValues == nil {
		return nil
	}
	for _, j := range judges {
		write := func(w io.Writer, name string) error {
			return valuelist.WriteProposals(w, request.layout("", name), proposalsOf(j.Tally.Values()))
		}
		if err := request.NewValues(j.Domain.Name, write); err != nil {
			return err
		}
	}
	return nil
}

// proposalsOf makes a value with a suggestion its synonym, and any other Correct.
func proposalsOf(values []judge.Counted) []valuelist.Proposal {
	proposals := make([]valuelist.Proposal, len(values))
	for i, v := range values {
		proposals[i] = valuelist.Proposal{Value: kb.Value{Text: v.Text}, Count: v.Count}
		if v.Verdict.Guessed {
			proposals[i].SynonymOf(v.Verdict.Output, v.Verdict.Confidence)
		}
	}
	return proposals
}
