package console

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/matching/entityset"
)

const doubtsOnAPage = 20

type doubtsView struct {
	entitySet
	Rows  []doubtRow
	Next  string // the cursor of the next page, or ""
	Pager pager
}

type doubtRow struct {
	EntityID  int64
	Records   [2]markedRecord
	Disagrees []string
	// Field has the two keys in its name, so that a choice is about the pair that was shown.
	Field string
}

const pairPrefix = "pair."

func (v *visit) showDoubts(s entitySet) error {
	after, _ := strconv.ParseInt(v.query.Get("after"), 10, 64) // anything else is the first page
	doubts, err := s.set.Doubts(v.ctx, after, doubtsOnAPage+1)
	if err != nil {
		return err
	}
	view := doubtsView{entitySet: s, Pager: pager{From: 1, Form: decisionsFormID}}
	if after > 0 {
		view.Pager.First = v.here("after", "")
	}
	if len(doubts) > doubtsOnAPage {
		doubts = doubts[:doubtsOnAPage]
		view.Next = strconv.FormatInt(doubts[len(doubts)-1].EntityID, 10)
		view.Pager.Next = v.here("after", view.Next)
	}
	for _, d := range doubts {
		one, other := d.Records[0], d.Records[1]
		row := doubtRow{EntityID: d.EntityID, Field: pairPrefix + pack([2]string{one.Key, other.Key})}
		row.Records = [2]markedRecord{marked(one, one, s.Columns), marked(other, one, s.Columns)}
		for _, column := range s.Columns {
			if d.Disagrees[column] {
				row.Disagrees = append(row.Disagrees, column)
			}
		}
		view.Rows = append(view.Rows, row)
	}
	return render(v, "doubts", "Doubtful entities of "+s.Name, view)
}

func (v *visit) settleDoubts(s entitySet) error {
	var decisions []entityset.Decision
	for _, name := range slices.Sorted(maps.Keys(v.r.PostForm)) {
		packed, isPair := strings.CutPrefix(name, pairPrefix)
		if chosen := v.field(name); isPair && (chosen == "same" || chosen == "apart") {
			keys, err := unpack[[2]string](packed)
			if err != nil {
				return err
			}
			decisions = append(decisions, entityset.Decision{Keys: keys, Same: chosen == "same"})
		}
	}
	notice := ""
	if len(decisions) > 0 {
		if _, err := s.set.Decide(v.ctx, v.session.Name, decisions...); err != nil {
			return v.retry(err, func() error { return v.showDoubts(s) })
		}
		notice = "decided"
	}
	return v.goTo(cmp.Or(v.turned(noticeKey, notice), v.here("after", v.field(nextField), noticeKey, notice)))
}
