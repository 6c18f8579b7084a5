package console

import (
	"cmp"
	"slices"
	"strconv"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/console/internal/job"
	"dqs/shared/kb"
	"dqs/shared/match"
)

// asItIs is the role of a column that is compared with no domain. No domain has that name.
const asItIs = "/"

func (v *visit) showMatchColumns(glimpse glimpseView) error {
	roles := []choice{{"", "Not compared"}, {asItIs, "Compare"}}
	for _, domain := range (frame{v: v}).PlainDomains() {
		roles = append(roles, choice{domain.Value, "Compare as " + domain.Label})
	}
	roleOf := func(m cleanse.Mapping) string { return cmp.Or(m.Domain, asItIs) }
	return render(v, "match-columns", "Choose the columns", viewOfMapping(glimpse, roles, roleOf))
}

func (f frame) PolicyChoices() []choice {
	all := []choice{{"", "Learn from the file"}}
	for _, policy := range f.v.status.Matching {
		all = append(all, choice{policy.Name, "The policy " + policy.Name})
	}
	return all
}

func (v *visit) chooseMatching(next *job.Job, header []string) error {
	next.Map = v.mappedInForm(header)
	for i := range next.Map {
		if next.Map[i].Domain == asItIs {
			next.Map[i].Domain = ""
		}
	}
	next.Revision = catalog.Draft
	if v.field("in") == "published" {
		next.Revision = catalog.Published
	}
	least, err := v.number("min_score", "the least score")
	next.Matching = job.Matching{With: next.Matching.With, Policy: v.field("policy"), OneToOne: v.ticked("one_to_one"), MinScore: float64(least)}
	if len(next.Map) == 0 && next.Matching.Policy == "" {
		return kb.Problemf(kb.BadSettings, "choose “Compare” above the columns that tell one thing from another")
	}
	return err
}

const membersOnAPage = 100

type clustersView struct {
	finished
	Header     []string
	Clusters   [][]member // each with its pivot first
	TakenOut   []int
	From, Next int // rows, from 0; Next is 0 on the last page
}

type member struct {
	job.Member
	Marked [][]stretch // by column
	IsOut  bool
}

func (v *visit) viewOfClusters(f finished) (view clustersView, err error) {
	view = clustersView{finished: f, From: v.asked("from")}
	if f.Matches == nil {
		return view, nil
	}
	if view.TakenOut, err = v.jobs.TakenOut(v.ctx, f.ID); err != nil {
		return view, err
	}
	var pivot job.Member
	row := -1
	view.Header, err = v.jobs.VisitMembers(v.ctx, f.Files[0], func(m job.Member) bool {
		if row++; m.IsPivot {
			pivot = m
		}
		// A cluster is parted only if it is very large.
		if shown := row - view.From; shown >= membersOnAPage && m.IsPivot || shown == 3*membersOnAPage {
			view.Next = row
			return false
		}
		if row >= view.From {
			view.add(m, pivot)
		}
		return true
	})
	return view, err
}

func (view *clustersView) add(m, pivot job.Member) {
	shown := func(m job.Member) member {
		marked := make([][]stretch, len(m.Cells))
		for i, cell := range m.Cells {
			marked[i] = markDifferences(cell, pivot.Cells[i])
		}
		return member{Member: m, Marked: marked, IsOut: slices.Contains(view.TakenOut, m.ID)}
	}
	if m.IsPivot || len(view.Clusters) == 0 {
		view.Clusters = append(view.Clusters, []member{shown(pivot)})
	}
	if last := &view.Clusters[len(view.Clusters)-1]; !m.IsPivot {
		*last = append(*last, shown(m))
	}
}

func (v *visit) showClusters(f finished) error {
	view, err := v.viewOfClusters(f)
	if err != nil {
		return err
	}
	return render(v, "clusters", "Duplicates", view)
}

// afterClusters keeps the page's ticks, whichever button was pressed.
func (v *visit) afterClusters(f finished) error {
	if v.field("go") == "back" || f.Matches == nil {
		return v.lookAgain(f.Job)
	}
	view, err := v.viewOfClusters(f)
	if err != nil {
		return err
	}
	for _, m := range slices.Concat(view.Clusters...) {
		view.TakenOut = slices.DeleteFunc(view.TakenOut, func(id int) bool { return id == m.ID })
		if slices.Contains(v.r.PostForm["out"], strconv.Itoa(m.ID)) {
			view.TakenOut = append(view.TakenOut, m.ID)
		}
	}
	if err := v.jobs.SaveTakenOut(v.ctx, f.ID, view.TakenOut); err != nil {
		return err
	}
	switch v.field("go") {
	case "next":
		return v.goTo(v.here("from", strconv.Itoa(view.Next)))
	case "first":
		return v.goTo(v.here("from", ""))
	}
	return v.downloadMatched(f, view.TakenOut)
}

// downloadMatched matches again by the same knowledge, which gives the same clusters.
func (v *visit) downloadMatched(f finished, takenOut []int) (err error) {
	again := f.Job
	again.ID, again.Kind, again.IfDraft = "", job.Matched, f.DraftID
	if again.Revision == catalog.Published {
		again.Revision = catalog.Revision(f.Matches.Version)
	}
	again.Matching.Reviewed = f.ID
	again.Matching.TakenOut = takenOut
	if again.Matching.Pairs = v.field("what") == "pairs"; !again.Matching.Pairs {
		again.Matching.Survivor = match.Survivor(v.field("what"))
	}
	if again.Format, err = v.chosenFormat(); err != nil {
		return err
	}
	return v.startJob(again)
}
