package console

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
)

// cleanseColumns is the page on which each column is given a domain.
type cleanseColumns struct{ *job.Cleanse }

type cleanseColumnsView struct {
	firstRowsView
	Work *job.Cleanse
}

func (c cleanseColumns) show(v *visit, page firstRowsView) error {
	roles := []choice{{"", "Not checked"}}
	for _, d := range v.base.Domains {
		switch {
		case d.Dropped:
		case !d.IsComposite():
			roles = append(roles, choice{d.Name, d.Name})
		default:
			roles = append(roles, choice{d.Name, d.Name + ", to be split"})
			for _, field := range d.Fields {
				roles = append(roles, choice{d.Name + "/" + field, field + ", as a part of " + d.Name})
			}
		}
	}
	return render(
		v,
		"mapping",
		"Choose the columns",
		cleanseColumnsView{v.withMappings(page, roles, roles[1:], c.Columns), c.Cleanse},
	)
}

func (c cleanseColumns) choose(v *visit, shown job.FirstRows) error {
	var badColumns, badFormat error
	c.Guessing, c.Published = job.Guessing(v.field("guessing")), v.field("in") == "published"
	c.RunName, c.FailIf = strings.TrimSpace(v.field("run")), nil
	for line := range strings.Lines(v.field("fail_if")) {
		if condition := strings.TrimSpace(line); condition != "" {
			c.FailIf = append(c.FailIf, condition)
		}
	}
	c.Format, badFormat = v.chosenFormat()
	c.Columns, badColumns = v.mappingsInForm(shown.Header)
	return cmp.Or(badColumns, c.Check(), badFormat)
}

type cleansedView struct {
	job.Job
	*job.Cleanse
	Charts []statusChart
}

func (v *visit) showCleansed(j job.Job, work *job.Cleanse) error {
	view, columns := cleansedView{Job: j, Cleanse: work}, work.Result.Account.Columns
	for _, column := range slices.Sorted(maps.Keys(columns)) {
		view.Charts = append(view.Charts, statusChartOf(column, columns[column]))
	}
	return render(v, "cleansed", "Cleansed", view)
}

// cleanseAgain uses the draft, which has what was accepted. The file's run is not recorded a second time.
func (v *visit) cleanseAgain(j job.Job, work *job.Cleanse) error {
	work.Published, work.RunName = false, ""
	return v.startJob(j.KnowledgeBase, work)
}

// discoverColumns is the page on which the column and the domain of a discovery are chosen.
type discoverColumns struct{ *job.Discover }

type discoverColumnsView struct {
	firstRowsView
	Target steward.Ref
	Loose  bool
}

func (d discoverColumns) show(v *visit, page firstRowsView) error {
	roles := []choice{{"", "Not read"}, {asItIs, "Discover its values"}}
	var chosen []job.Mapping
	if d.Column != "" {
		chosen = []job.Mapping{{Column: d.Column}}
	}
	return render(
		v,
		"discovery",
		"Choose the column",
		discoverColumnsView{v.withMappings(page, roles, nil, chosen), d.Target, d.Loose},
	)
}

func (d discoverColumns) choose(v *visit, shown job.FirstRows) error {
	var badTarget error
	d.Target, badTarget = v.targetInForm()
	chosen, err := v.mappingsInForm(shown.Header)
	if len(chosen) != 1 {
		return cmp.Or(err, badField(columnField(0), "choose exactly one column"))
	}
	d.Column, d.Loose = chosen[0].Column, v.ticked("loose")
	return badTarget
}
