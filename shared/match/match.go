// Package match finds the rows that are the same thing, in one file or between
// two. The rows wait on disk, so memory follows the columns that are compared.
package match

import (
	"context"
	"io"
	"math"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Request is one run. It has either On or a Policy.
type Request struct {
	// On has the columns from which to learn. One with a Domain is cleansed first.
	On []cleanse.Mapping
	// Policy names one in the knowledge base. Map gives its domains the columns that are not named as they are.
	Policy string
	Map    []cleanse.Mapping

	KnowledgeBase string
	Version       int  // 0 for the published one
	Draft         bool // instead of a version

	OneToOne bool
	MinScore float64 // up to 100; 0 for the default, or each rule's own

	Input kb.Settings // those that say how the files are read, with DateOrder and DecimalMark
	NoBOM bool

	optionsSlot
}

type optionsSlot = extra.Slot[extra.Matching]

// File is one to be matched. Its name's extension gives its format.
type File struct {
	Name    string
	Content io.Reader
	// FindsHeader says that the request's sheet and header row are not meant for this file.
	FindsHeader bool
}

// NeedsStore reports whether a domain or a policy is named.
func (r Request) NeedsStore() bool { return r.Policy != "" || len(r.wanted().Domains) > 0 }

func (r Request) check(files int) error {
	var fault string
	switch {
	case files < 1 || files > 2:
		fault = "match one file, or two"
	case (len(r.On) == 0) == (r.Policy == ""):
		fault = "name either the columns to match on, or a policy"
	case len(r.Map) > 0 && r.Policy == "":
		fault = "a map is for a policy: without one, give a column its domain where you name it, as COLUMN=DOMAIN"
	case len(r.On) > linkage.MostColumns:
		return problem.New(kb.BadSettings, problem.BadRequest, "match on at most %d columns", linkage.MostColumns)
	case r.NeedsStore() && text.Blank(r.KnowledgeBase):
		fault = "a domain or a policy needs its knowledge base: name that"
	case r.Draft && r.Version != 0:
		fault = "match by the draft or by a version, and not both"
	case r.OneToOne && files == 1:
		fault = "one to one is for two files: name the second"
	case !(r.MinScore >= 0 && r.MinScore <= 100):
		fault = "the least score is a number up to 100"
	case r.MinScore > 0 && r.MinScore < 1:
		fault = "a matching score is in percent, so the least one is a number from 1 to 100, such as 80"
	default:
		return nil
	}
	return problem.New(kb.BadSettings, problem.BadRequest, "%s", problem.Plain(fault))
}

// Result is the account of a run.
type Result struct {
	KnowledgeBase string `json:"knowledgeBase,omitempty"`
	Version       int    `json:"version,omitempty"`
	Draft         bool   `json:"draft,omitempty"` // on top of Version
	Policy        string `json:"policy,omitempty"`

	Rows     int `json:"rows"`
	Clusters int `json:"clusters"` // of two rows or more
	Matched  int `json:"matched"`  // the rows in those
	Largest  int `json:"largest"`

	Learned  bool      `json:"learned"`         // false under a policy, and if the weights are the stated ones
	Prior    float64   `json:"prior,omitempty"` // in bits: the weight of any two rows, before they are compared
	Weights  []Weights `json:"weights,omitempty"`
	Warnings []string  `json:"warnings,omitempty"`
}

// Weights say in bits how much a column speaks for a match, or against one.
type Weights struct {
	Column        string  `json:"column"`
	Equal         float64 `json:"equal"` // on average: a rare value says more, and a common one less
	AlmostEqual   float64 `json:"almostEqual"`
	Similar       float64 `json:"similar"`
	PartlyAlike   float64 `json:"partlyAlike"`
	SlightlyAlike float64 `json:"slightlyAlike"`
	Different     float64 `json:"different"`
}

// Matches are what Find has found. They are for one goroutine, and must be closed.
type Matches struct {
	Result Result

	request Request
	columns []column
	rows    *rows
	links   *linkage.Links
}

// Find reads one file or two, and clusters the rows. A bad file or request is a
// kb.Problem. Unless the request NeedsStore, c may be nil.
func Find(ctx context.Context, c *catalog.Catalog, request Request, files ...File) (*Matches, error) {
	plan, err := newPlan(ctx, c, request, len(files))
	if err != nil {
		return nil, err
	}
	m := &Matches{Result: plan.result, request: request, columns: plan.columns}
	if m.rows, err = readRows(ctx, request.Input, plan, files); err != nil {
		return nil, err
	}
	if m.links, err = plan.matcher.Link(ctx, linkage.Options{OneToOne: request.OneToOne, MinScore: request.MinScore}); err != nil {
		m.Close()
		return nil, err
	}
	warnings := slices.Concat(m.rows.warnings, m.describe(plan.matcher))
	m.Result.Warnings = problem.Strings(warnings)
	m.count()
	if take := extra.Of(&request).Found; take != nil {
		if err := take(m.asData(ctx, warnings)); err != nil {
			m.Close()
			return nil, err
		}
	}
	return m, nil
}

// Close removes the temporary files.
func (m *Matches) Close() { m.rows.close() }

// TakeOut leaves the rows with those RecordIds alone, whatever they match, and clusters the rest of their clusters again.
func (m *Matches) TakeOut(recordIDs []int) error {
	taken := make([]linkage.Row, len(recordIDs))
	for i, id := range recordIDs {
		if id < 1 || id > m.Result.Rows {
			return problem.New(kb.BadSettings, problem.BadRequest, "there is no record %d", id)
		}
		taken[i] = linkage.Row(id - 1)
	}
	m.links.TakeOut(taken)
	m.count()
	return nil
}

func (m *Matches) count() {
	r := &m.Result
	r.Rows, r.Clusters, r.Matched, r.Largest = len(m.links.Rows), 0, 0, 0
	for row := range linkage.Row(r.Rows) {
		size := len(m.links.Cluster(row))
		if r.Largest = max(r.Largest, size); size > 1 {
			r.Clusters++
			r.Matched += size
		}
	}
}

// describe completes the result, and returns what the matcher has to warn of.
func (m *Matches) describe(matcher linkage.Matcher) (warnings []problem.Message) {
	r := &m.Result
	switch matcher := matcher.(type) {
	case *linkage.Learner:
		if r.Learned = matcher.IsLearned; !r.Learned {
			warnings = append(warnings, problem.Say(
				"there are too few rows, columns or duplicates to learn from, so the stated weights are used"))
		}
		r.Prior = rounded(matcher.Prior())
		for i, c := range m.columns {
			r.Weights = append(r.Weights, weightsOf(matcher, i, c.name))
		}
	case *linkage.Policy:
		if len(matcher.Sampled) > 0 {
			warnings = append(warnings, problem.Say(
				"under %s there are too many pairs to compare them all, "+
					"so each row is compared with its nearest ones, and a match may be missed: "+
					"a prerequisite would narrow them down", text.List(matcher.Sampled)))
		}
	}
	return warnings
}

func weightsOf(learner *linkage.Learner, column int, name string) Weights {
	at := func(level linkage.Level) float64 { return rounded(learner.Weight(column, level)) }
	return Weights{
		Column:        name,
		Equal:         at(linkage.Equal),
		AlmostEqual:   at(linkage.Almost),
		Similar:       at(linkage.Similar),
		PartlyAlike:   at(linkage.Partly),
		SlightlyAlike: at(linkage.Slightly),
		Different:     at(linkage.Different),
	}
}

// rounded keeps two decimals, and has no negative zero.
func rounded(number float32) float64 { return math.Round(float64(number)*100)/100 + 0 }
