// Package cleanse checks a file's columns against one published version of a
// knowledge base. Rows stream through, so memory follows the domains.
package cleanse

import (
	"context"
	"fmt"
	"io"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/snapshot"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Mapping says which domain a column is checked against.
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
}

func (r Request) layout(format kb.Format, name string) table.Layout {
	layout := formats.LayoutFor(format, name)
	layout.Raw = kb.On(r.Input.Raw)
	layout.NoBOM = r.NoBOM
	return layout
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
	Rows          int               `json:"rows"`
	Counts        Counts            `json:"counts"` // of rows, by Record Status
	Columns       map[string]Counts `json:"columns"`
	Warnings      []string          `json:"warnings,omitempty"`
}

// Run copies input to output with the verdicts added. A bad file or request is
// a kb.Problem. After any error the output is incomplete, and must be dropped.
func Run(ctx context.Context, c *catalog.Catalog, request Request, input io.Reader, output io.Writer) (Result, error) {
	if len(request.Map) == 0 {
		return Result{}, kb.Problemf(kb.BadSettings, "map at least one column to a domain")
	}
	wanted := snapshot.Request{KnowledgeBase: request.KnowledgeBase, Version: request.Version}
	for _, mapping := range request.Map {
		wanted.Domains = append(wanted.Domains, mapping.Domain)
	}
	version, err := snapshot.Load(ctx, store.Behind(c), wanted)
	if err != nil {
		return Result{}, err
	}
	judges, err := judgesFor(version, request)
	if err != nil {
		return Result{}, err
	}

	result := Result{KnowledgeBase: version.KnowledgeBase, Version: version.Version, Columns: map[string]Counts{}}
	for _, j := range distinct(judges) {
		if j.domain.Len() == 0 {
			result.Warnings = append(result.Warnings, fmt.Sprintf("%s has no values in version %d, so nothing is known", text.Quote(j.domain.Name), result.Version))
		}
	}
	if err := stream(ctx, request, judges, input, output, &result); err != nil {
		if problem := kb.AsProblem(err); problem != nil {
			err = kb.Problemf(problem.Code, "%s: %s", request.InputName, problem.Message)
		}
		return Result{}, err
	}
	if err := handOverNewValues(request, distinct(judges)); err != nil {
		return Result{}, err
	}
	return result, nil
}

// judgesFor returns a judge for each mapping. Columns of one domain share theirs.
func judgesFor(version *snapshot.Snapshot, request Request) ([]*judge, error) {
	judges := make([]*judge, len(request.Map))
	byDomain := map[*snapshot.Domain]*judge{}
	for i, mapping := range request.Map {
		domain := version.Domain(mapping.Domain)
		if byDomain[domain] == nil {
			j, err := newJudge(domain, request)
			if err != nil {
				return nil, err
			}
			byDomain[domain] = j
		}
		judges[i] = byDomain[domain]
	}
	return judges, nil
}

func distinct(judges []*judge) (each []*judge) {
	for _, j := range judges {
		if !slices.Contains(each, j) {
			each = append(each, j)
		}
	}
	return each
}

func handOverNewValues(request Request, judges []*judge) error {
	if request.NewValues == nil {
		return nil
	}
	for _, j := range judges {
		write := func(w io.Writer, name string) error {
			return j.writeNewValues(w, request.layout("", name))
		}
		if err := request.NewValues(j.domain.Name, write); err != nil {
			return err
		}
	}
	return nil
}
