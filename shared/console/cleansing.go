package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/console/internal/job"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// purposes introduce the jobs that start with nothing but a file.
var purposes = map[job.Kind]struct{ Title, Lead string }{
	job.Cleanse:  {"Cleanse a file", "Check its columns against your domains, learn from what is new, and download it with the corrections."},
	job.Match:    {"Find duplicates", "Find the rows that are the same thing, in one file or between two. Look through the groups, and download the file with them, or without its duplicates."},
	job.Discover: {"Discover values", "Make a list from a messy column: its spellings are grouped, and you say which become values and synonyms."},
}

func uploadPage(purpose job.Kind) func(*visit) error {
	return func(v *visit) error {
		if err := cmp.Or(v.enterAsked(), v.allowUploads()); err != nil {
			return err
		}
		return render(v, "upload", purposes[purpose].Title, purposes[purpose])
	}
}

func uploadForm(purpose job.Kind) func(*visit) error {
	return func(v *visit) error {
		if err := v.enterAsked(); err != nil {
			return err
		}
		file, err := v.uploaded("file")
		look := job.Job{Kind: job.Look, Purpose: purpose, KnowledgeBase: v.status.Name, File: file, Revision: catalog.Draft}
		if err == nil && v.ticked("with.id") {
			look.Matching.With, err = v.uploaded("with")
		}
		if err != nil {
			return v.retry(err, func() error { return uploadPage(purpose)(v) })
		}
		return v.startJob(look)
	}
}

type mappingView struct {
	glimpseView
	Columns []column
	Roles   []choice
}

// viewOfMapping gives each column the role that roleOf finds for its name, unless the job has mapped columns already.
func viewOfMapping(glimpse glimpseView, roles []choice, roleOf func(cleanse.Mapping) string) mappingView {
	view := mappingView{glimpseView: glimpse, Roles: roles}
	if glimpse.Glimpse == nil {
		return view
	}
	for i, name := range glimpse.Glimpse.Header {
		c := column{Field: columnField(i), Name: name}
		if at := slices.IndexFunc(glimpse.Map, func(m cleanse.Mapping) bool { return m.Column == name }); at >= 0 {
			c.Role = roleOf(glimpse.Map[at])
		} else if at := slices.IndexFunc(roles, func(r choice) bool { return table.SameColumn(r.Value, name) }); at >= 0 && len(glimpse.Map) == 0 {
			c.Role = roles[at].Value
		}
		view.Columns = append(view.Columns, c)
	}
	return view
}

func (v *visit) showMapping(glimpse glimpseView) error {
	roles := []choice{{"", "Not checked"}}
	for _, d := range v.status.Domains {
		fields := definitionOf(d).Fields
		switch {
		case d.Dropped:
		case fields == nil:
			roles = append(roles, choice{d.Name, d.Name})
		default:
			roles = append(roles, choice{d.Name, d.Name + ", to be split"})
			for _, field := range fields {
				roles = append(roles, choice{d.Name + "/" + field, field + ", as a part of " + d.Name})
			}
		}
	}
	return render(v, "mapping", "Choose the columns", viewOfMapping(glimpse, roles, func(m cleanse.Mapping) string { return m.Domain }))
}

// mappedInForm returns the columns that have been given a role, with that as their domain.
func (v *visit) mappedInForm(header []string) (mapped []cleanse.Mapping) {
	for i, name := range header {
		if role := v.field(columnField(i)); role != "" {
			mapped = append(mapped, cleanse.Mapping{Column: name, Domain: role})
		}
	}
	return mapped
}

func (v *visit) chooseCleansing(next *job.Job, header []string) (err error) {
	next.Map = v.mappedInForm(header)
	next.Guessing = job.Guessing(v.field("guessing"))
	next.Revision = catalog.Draft
	if v.field("in") == "published" {
		next.Revision = catalog.Published
	}
	if next.Format, err = v.chosenFormat(); len(next.Map) == 0 {
		return kb.Problemf(kb.BadSettings, "choose a domain above at least one column")
	}
	return err
}

// share is a part of a bar, in percent.
type share struct {
	Status   string
	Count    int
	X, Width string
}

type statusChart struct {
	Column string
	Shares []share
}

func statusChartOf(column string, n cleanse.Counts) statusChart {
	chart := statusChart{Column: column, Shares: []share{
		{Status: "Correct", Count: n.Correct},
		{Status: "Corrected", Count: n.Corrected},
		{Status: "Suggested", Count: n.Suggested},
		{Status: "New", Count: n.New},
		{Status: "Invalid", Count: n.Invalid},
	}}
	all, before := max(n.Correct+n.Corrected+n.Suggested+n.New+n.Invalid, 1), 0
	percent := func(count int) string { return fmt.Sprintf("%.2f", 100*float64(count)/float64(all)) }
	for i := range chart.Shares {
		s := &chart.Shares[i]
		s.X, s.Width = percent(before), percent(s.Count)
		before += s.Count
	}
	return chart
}

type cleansedView struct {
	finished
	Charts []statusChart
}

func (v *visit) showCleansed(f finished) error {
	view := cleansedView{finished: f}
	if f.Cleansed != nil {
		for _, column := range slices.Sorted(maps.Keys(f.Cleansed.Columns)) {
			view.Charts = append(view.Charts, statusChartOf(column, f.Cleansed.Columns[column]))
		}
	}
	return render(v, "cleansed", "Cleansed", view)
}

func (v *visit) afterCleansing(f finished) error {
	if v.field("do") == "back" {
		return v.lookAgain(f.Job)
	}
	again := f.Job
	again.ID, again.Revision = "", catalog.Draft
	return v.startJob(again)
}

func (v *visit) showDiscoveryColumn(glimpse glimpseView) error {
	const chosen = "/" // which is no column's name
	roles := []choice{{"", "Not read"}, {chosen, "Discover its values"}}
	return render(v, "discovery", "Choose the column", viewOfMapping(glimpse, roles, func(cleanse.Mapping) string { return chosen }))
}

func (v *visit) chooseDiscovery(next *job.Job, header []string) error {
	next.Map = v.mappedInForm(header)
	next.Target = text.Normalize(cmp.Or(v.field("domain"), v.field("new_domain")))
	if len(next.Map) != 1 {
		return kb.Problemf(kb.BadSettings, "choose exactly one column")
	}
	known, _ := v.findDomain(next.Target)
	next.Map[0].Domain = known.Name
	return definition.CheckName("domain", next.Target)
}

func (v *visit) showDiscovered(f finished) error {
	if err := f.failure(); err != nil {
		return err
	}
	return v.goTo(address("/proposals", "id", f.ID))
}
