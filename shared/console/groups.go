package console

import (
	"cmp"
	"math"
	"strconv"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/steward/job"
	"dqs/shared/match"
)

type groupsView struct {
	job.Job
	*job.Match
	Page     job.Groups
	Clusters [][]member
	Pager    pager
}

type member struct {
	job.Placed
	Marked [][]stretch // by column
	// IsParted says that its cluster has become several groups, so that it matters which one it is in.
	IsParted  bool
	Disagrees []string // the names of its Conflicts
}

// ID is the row's RecordId.
func (m member) ID() int { return int(m.Row) + 1 }

func (m member) PivotID() int { return int(m.Pivot) + 1 }

func (m member) Percent() string { return amount(math.Round(float64(m.Score.Percent)*100) / 100) }

func (v *visit) showGroups(j job.Job, work *job.Match) (err error) {
	view, first := groupsView{Job: j, Match: work}, v.asked("from")
	if view.Page, err = v.jobs.Groups(v.ctx, j, work, first); err != nil {
		return err
	}
	for _, cluster := range view.Page.Clusters {
		view.Clusters = append(view.Clusters, membersOf(cluster, work.Result))
	}
	next, all := "", work.Result.Members.Len
	if end := first + view.Page.Shown; end < all {
		next = strconv.Itoa(end)
	}
	view.Pager = v.pagerByCursor("from", next, view.Page.Shown, all)
	view.Pager.Form = "groups"
	return render(v, "clusters", "Duplicates", view)
}

// membersOf marks in each row what differs from the first.
func membersOf(cluster []job.Placed, result job.Matched) (members []member) {
	first := cluster[0]
	for _, row := range cluster {
		m := member{Placed: row, IsParted: row.Pivot != first.Row}
		for i, cell := range row.Cells {
			m.Marked = append(m.Marked, markDifferences(cell, first.Cells[i]))
		}
		for _, column := range row.Conflicts {
			m.Disagrees = append(m.Disagrees, result.Compared[column].Name)
		}
		members = append(members, m)
	}
	return members
}

// afterGroups keeps the page's ticks, whichever button was pressed.
func (v *visit) afterGroups(j job.Job, work *job.Match) error {
	var ticked []linkage.Row
	for _, id := range v.r.PostForm["out"] {
		ticked = append(ticked, linkage.Row(wholeNumber(id)-1))
	}
	takenOut, err := v.jobs.TakeOut(v.ctx, j, work, v.asked("from"), ticked)
	if err != nil {
		return err
	}
	if v.field("go") != "download" {
		return v.goTo(cmp.Or(v.turned(), v.here()))
	}
	download := &job.MatchDownload{MatchID: j.ID, TakenOut: takenOut, Pairs: v.field("what") == "pairs"}
	if download.Conflicts = v.ticked("conflicts"); !download.Pairs {
		download.Survivor = match.Survivor(v.field("what"))
	}
	if download.Format, err = v.chosenFormat(); err != nil {
		return err
	}
	return v.startJob(j.KnowledgeBase, download)
}
