package console

import (
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/steward/job"
)

const recordsOnAPage = 50

type entityView struct {
	entitySet
	ID, MergedID int64 // MergedID is the one that was asked for, if it was given up
	Size         int
	Records      []markedRecord
	Pager        pager
	Decisions    []entityset.Decision // about the records that are shown, the latest first
	OtherCount   int                  // of the decisions for which there is no room
}

// markedRecord shows where its cells differ from another record's.
type markedRecord struct {
	Key   string
	Cells [][]stretch
}

// shortened keeps a page of long cells within its limit.
func shortened(cell string) string {
	const mostShown = 200
	return job.Shortened(cell, mostShown)
}

func marked(r, other entityset.Record, columns []string) markedRecord {
	m := markedRecord{Key: r.Key}
	for _, column := range columns {
		m.Cells = append(m.Cells, markDifferences(shortened(r.Fields[column]), shortened(other.Fields[column])))
	}
	return m
}

func (v *visit) entityInAddress(s entitySet) (e entityset.Entity, askedID int64, err error) {
	if strings.TrimSpace(v.query.Get("id")) == "" {
		e, err = s.set.EntityOf(v.ctx, v.query.Get("key"))
		return e, e.EntityID, err
	}
	if askedID, err = strconv.ParseInt(strings.TrimSpace(v.query.Get("id")), 10, 64); err != nil {
		return e, 0, badField("id", "an entity's id is a whole number")
	}
	e, err = s.set.Entity(v.ctx, askedID)
	return e, askedID, err
}

func (v *visit) showEntity(s entitySet) error {
	e, askedID, err := v.entityInAddress(s)
	if err != nil {
		return err
	}
	view := entityView{entitySet: s, ID: e.EntityID, Size: len(e.Records)}
	if askedID != e.EntityID {
		view.MergedID = askedID
	}
	first, isShown := min(v.asked("from"), len(e.Records)-1), map[string]bool{}
	for _, r := range e.Records[first:min(first+recordsOnAPage, len(e.Records))] {
		view.Records, isShown[r.Key] = append(view.Records, marked(r, e.Records[0], e.Columns)), true
	}
	view.Columns, view.Pager = e.Columns, v.pagerByOffset("from", recordsOnAPage, len(view.Records), len(e.Records))
	decisions, err := s.set.Decisions(v.ctx)
	if err != nil {
		return err
	}
	decisions = slices.DeleteFunc(decisions, func(d entityset.Decision) bool {
		return !isShown[d.Keys[0]] && !isShown[d.Keys[1]]
	})
	slices.Reverse(decisions)
	view.Decisions = decisions[:min(len(decisions), recordsOnAPage)]
	view.OtherCount = len(decisions) - len(view.Decisions)
	return render(v, "entity", "Entity "+strconv.FormatInt(e.EntityID, 10), view)
}

// decideOnEntity is about the records that the form has shown, whatever has become of their entity since.
func (v *visit) decideOnEntity(s entitySet) (err error) {
	first, notice := v.field(shownField), "joined"
	switch v.field("do") {
	case "part":
		notice = "parted"
		first, err = v.partTicked(s)
	case "join":
		_, err = s.set.Decide(v.ctx, v.session.Name, entityset.Decision{
			Keys: [2]string{first, v.field("key")}, Same: true,
		})
		err = orAbout("key", err)
	default:
		notice, err = "withdrawn", v.withdraw(s)
	}
	if err != nil {
		return v.retry(err, func() error { return v.showEntity(s) })
	}
	return v.goToEntityOf(s, first, notice)
}

func (v *visit) withdraw(s entitySet) error {
	undecide, packed := s.set.Undecide, v.field("pair")
	if packed == "" {
		undecide, packed = s.set.UndecideAll, v.field("all")
	}
	keys, err := unpack[[2]string](packed)
	if err == nil {
		_, err = undecide(v.ctx, v.session.Name, keys)
	}
	return err
}

// partTicked keeps each ticked record apart from each unticked one, and returns the key of an unticked record.
func (v *visit) partTicked(s entitySet) (staying string, err error) {
	ticked, shown := v.r.PostForm["out"], v.r.PostForm[shownField]
	others := slices.DeleteFunc(slices.Clone(shown), func(key string) bool { return slices.Contains(ticked, key) })
	switch {
	case len(shown) > recordsOnAPage || len(ticked) > recordsOnAPage:
		return "", errNoSuchPage
	case len(ticked) == 0 || len(others) == 0:
		return "", badField("out", "tick the records that do not belong here, and leave at least one that does")
	}
	var decisions []entityset.Decision
	for _, key := range ticked {
		for _, other := range others {
			decisions = append(decisions, entityset.Decision{Keys: [2]string{key, other}})
		}
	}
	_, err = s.set.Decide(v.ctx, v.session.Name, decisions...)
	return others[0], err
}
