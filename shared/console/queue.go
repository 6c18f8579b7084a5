package console

import (
	"cmp"
	"encoding/base64"
	"encoding/json"

	"dqs/shared/internal/steward"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// The queue may change while its page is open, so the form brings back the values that it has shown.
const (
	shownField = "shown"
	nextField  = "next"
)

// shownValue is a Proposal as the form carries it. A Proposal's own JSON would be that of its value alone.
type shownValue struct {
	Value      kb.Value
	Count      int
	Similarity string
}

type queueView struct {
	List  decisionList
	Shown []string // each row, for shownField
	Next  string   // the cursor of the next page, or ""
}

// pack gives data a text that a form or an address returns unchanged, even if it has line breaks.
func pack[T any](data T) string {
	encoded, _ := json.Marshal(data) // plain fields cannot fail
	return base64.RawURLEncoding.EncodeToString(encoded)
}

func unpack[T any](packed string) (data T, err error) {
	encoded, err := base64.RawURLEncoding.DecodeString(packed)
	if err != nil || json.Unmarshal(encoded, &data) != nil {
		return data, errNoSuchPage
	}
	return data, nil
}

func (v *visit) showQueue(domain steward.Domain) (err error) {
	var after store.QueuePlace
	if cursor := v.query.Get("after"); cursor != "" {
		if after, err = unpack[store.QueuePlace](cursor); err != nil {
			return err
		}
	}
	open, err := v.steward.Queue(v.ctx, v.base, domain, after, proposalsOnAPage+1)
	if err != nil {
		return err
	}
	view := queueView{List: decisionList{Domain: domain.Name}}
	if len(open) > proposalsOnAPage {
		open = open[:proposalsOnAPage]
		last := open[len(open)-1]
		view.Next = pack(store.QueuePlace{Cells: last.Count, Value: last.Text})
	}
	for i, p := range open {
		view.List.Rows = append(view.List.Rows, rowOf(p, i, false))
		view.Shown = append(view.Shown, pack(shownValue{p.Value, p.Count, p.Similarity}))
	}
	return v.renderQueue(view)
}

func (v *visit) renderQueue(view queueView) error {
	view.List.Pager = pager{From: 1, Form: decisionsFormID} // with no numbers, since decided values leave the pages
	if v.query.Get("after") != "" {
		view.List.Pager.First = v.here("after", "")
	}
	if view.Next != "" {
		view.List.Pager.Next = v.here("after", view.Next)
	}
	return render(v, "queue", "Queue of "+view.List.Domain, view)
}

func (v *visit) queueInForm(domain steward.Domain) (view queueView, err error) {
	view = queueView{Shown: v.r.PostForm[shownField], Next: v.field(nextField)}
	if len(view.Shown) > proposalsOnAPage {
		return view, errNoSuchPage
	}
	shown := make([]valuelist.Proposal, len(view.Shown))
	for i, packed := range view.Shown {
		value, err := unpack[shownValue](packed)
		if err != nil {
			return view, err
		}
		shown[i] = valuelist.Proposal{Value: value.Value, Count: value.Count, Similarity: value.Similarity}
	}
	view.List, err = v.listOf(domain.Ref, shown, 0)
	return view, err
}

func (v *visit) settleQueue(domain steward.Domain) error {
	view, err := v.queueInForm(domain)
	if err != nil {
		return err
	}
	show := func() error { return v.renderQueue(view) }
	return v.takeDecisions(view.List.Rows, show, func(decisions []steward.Decision) (string, error) {
		saved, err := v.steward.Decide(v.ctx, v.base, domain.Ref, decisions, v.consent())
		if err != nil {
			return "", err
		}
		notice := noticeIfSaved(saved)
		return cmp.Or(v.turned(noticeKey, notice), v.here("after", view.Next, noticeKey, notice)), nil
	})
}
