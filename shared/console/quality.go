package console

import (
	"strconv"

	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/role"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/store"
)

const (
	runsInAChart = 31 // a month of nights
	namesOnAPage = 20
)

type qualityView struct {
	Queues []steward.Waiting
	Full   int // the count at which a queue is said to have that many values or more

	Latest     []runs.Recorded // of each name
	NamesPager pager

	Name      string // of the runs that are charted
	Trends    []trend
	Runs      []runs.Recorded
	RunsPager pager
}

func (v *visit) showQuality() (err error) {
	view := qualityView{Full: proposalsOnAPage + 1}
	if v.session.Role >= role.Editor {
		if view.Queues, err = v.steward.Waiting(v.ctx, v.base, view.Full); err != nil {
			return err
		}
	}
	view.Latest, view.NamesPager, err = v.pageOfRuns("names", store.RunFilter{OnlyLatest: true, Limit: namesOnAPage})
	if err != nil {
		return err
	}
	if view.Name = v.query.Get("run"); view.Name == "" && len(view.Latest) > 0 {
		view.Name = view.Latest[0].Name
		v.query.Set("run", view.Name) // so that earlier runs are of this name, whatever is recorded meanwhile
	}
	if view.Name != "" {
		view.Runs, view.RunsPager, err = v.pageOfRuns("before", store.RunFilter{Name: view.Name, Limit: runsInAChart})
		if err != nil {
			return err
		}
		view.Trends = trendsOf(view.Runs)
	}
	return render(v, "quality", "Quality", view)
}

// pageOfRuns returns a page of runs. key names the query parameter that holds the ID of the previous page's last run.
func (v *visit) pageOfRuns(key string, filter store.RunFilter) ([]runs.Recorded, pager, error) {
	size, turns := filter.Limit, pager{From: 1}
	filter.Before, filter.Limit = v.asked(key), size+1
	found, err := v.steward.Runs(v.ctx, v.base, filter)
	if filter.Before > 0 {
		turns.First = v.here(key, "")
	}
	if len(found) > size {
		found = found[:size]
		turns.Next = v.here(key, strconv.Itoa(found[size-1].ID))
	}
	return found, turns, err
}
