package console

import (
	"cmp"
	"encoding/json"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/kb"
)

// domainView is what each of a domain's tabs has.
type domainView struct{ Domain steward.Domain }

type valuesView struct {
	domainView
	steward.Found
	Pager    pager
	Editable bool
	Filtered bool
}

// valueFilters are by their names in an address.
var valueFilters = map[string]search.Filter{
	"correct":  {Type: new(kb.Correct)},
	"error":    {Type: new(kb.Error)},
	"invalid":  {Type: new(kb.Invalid), NoSynonyms: true},
	"synonyms": {Synonyms: true},
	"pinned":   {Pinned: true},
	"breaking": {BreakRules: true},
}

// askedList is the draft's, unless the address asks for the published one.
func (v *visit) askedList(domain steward.Domain) steward.List {
	return steward.List{Base: v.base, Domain: domain, Published: v.query.Get("in") == "published"}
}

func (v *visit) showValues(domain steward.Domain) (err error) {
	list := v.askedList(domain)
	request := steward.Search{
		Filter: valueFilters[v.query.Get("only")],
		After:  v.query.Get("after"),
		Count:  v.query.Has("count"),
	}
	request.Text = v.query.Get("q")
	request.Anywhere = v.query.Has("inside") && request.Text != ""
	view := valuesView{domainView: domainView{domain}, Filtered: request.Filter != search.Filter{}}
	view.Editable = !list.Published && frame{v: v}.CanEdit()
	if view.Found, err = v.steward.Search(v.ctx, list, request); err != nil {
		return err
	}
	view.Pager = v.pagerByCursor("after", view.Next, len(view.Values), view.Total)
	return render(v, "values", domain.Name, view)
}

// suggestLeaders completes what is typed into a field for a leading value.
func (v *visit) suggestLeaders(domain steward.Domain) error {
	filter := catalog.ValueFilter{Text: v.query.Get("q"), Type: new(kb.Correct), Limit: 8}
	place := catalog.Place{KnowledgeBase: v.base.Name, Domain: domain.Name, Revision: catalog.Draft}
	page, err := v.steward.Catalog.FindValues(v.ctx, place, filter)
	if err != nil {
		return err
	}
	return sendJSON(v, page.Values)
}

// encodeSeen puts a value into a form, so that an edit can tell whether someone has changed it since.
func encodeSeen(value kb.Value) string {
	encoded, _ := json.Marshal(value) // plain fields cannot fail
	return string(encoded)
}

// seen returns the values that a form is about, as its page showed them.
func (v *visit) seen() (values []kb.Value, err error) {
	for _, encoded := range v.r.PostForm["seen"] {
		var value kb.Value
		if json.Unmarshal([]byte(encoded), &value) != nil || value.Text == "" {
			return nil, badField("seen", "the form is damaged: load the page again")
		}
		values = append(values, value)
	}
	if len(values) == 0 {
		return nil, badField("seen", "tick at least one value")
	}
	return values, nil
}

// IsTicked reports whether a value was chosen in a form that was not taken.
func (f frame) IsTicked(value kb.Value) bool {
	ticked, _ := f.v.seen() // none, if there is an error
	return slices.ContainsFunc(ticked, func(other kb.Value) bool { return other.Text == value.Text })
}

type valueView struct {
	domainView
	steward.Value
	Title     string
	Published bool
	Editable  bool
	Unlisted  int // synonyms
}

// showValue keeps the query of the list that has led here, so that the way back has the same search and page.
func (v *visit) showValue(domain steward.Domain) (err error) {
	const mostSynonyms = 500
	list := v.askedList(domain)
	view := valueView{domainView: domainView{domain}, Published: list.Published}
	view.Editable = !list.Published && frame{v: v}.CanEdit()
	view.Value, err = v.steward.Value(v.ctx, list, v.query.Get("value"))
	if err != nil && (!v.complain.isAboutForm || !problem.Is(err, problem.NoSuchValue)) {
		return err
	}
	view.Title = cmp.Or(view.Text, v.query.Get("value"))
	view.Unlisted = max(0, len(view.Synonyms)-mostSynonyms)
	view.Synonyms = view.Synonyms[:len(view.Synonyms)-view.Unlisted]
	return render(v, "value", view.Title, view)
}

// AnyProblem is Problem, for a page whose forms have gone.
func (f frame) AnyProblem() string { return f.v.complain.message }
