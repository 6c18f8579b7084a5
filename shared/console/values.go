package console

import (
	"cmp"
	"encoding/json"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// domainView is what each of a domain's tabs has.
type domainView struct{ Domain catalog.DomainStatus }

type valuesView struct {
	domainView
	catalog.ValuePage
	Editable bool
	Filtered bool
}

// valueFilters are by their names in an address.
var valueFilters = map[string]catalog.ValueFilter{
	"correct":  {Type: new(kb.Correct)},
	"error":    {Type: new(kb.Error)},
	"invalid":  {Type: new(kb.Invalid), NoSynonyms: true},
	"synonyms": {Synonyms: true},
	"pinned":   {Pinned: true},
}

func (v *visit) showValues() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	filter := valueFilters[v.query.Get("only")]
	filter.Text = v.query.Get("q")
	filter.Anywhere = v.query.Has("inside")
	filter.After = v.query.Get("after")
	view := valuesView{domainView: domainView{domain}, Filtered: filter != catalog.ValueFilter{}}
	place := v.place(domain)
	if v.query.Get("in") == "published" {
		place.Revision = catalog.Published
		place.Domain = cmp.Or(domain.FormerName, domain.Name)
	} else {
		view.Editable = frame{v: v}.CanEdit()
	}
	if view.ValuePage, err = v.store.FindValues(v.ctx, place, filter); err != nil {
		return err
	}
	return render(v, "values", domain.Name, view)
}

// suggestLeaders completes what is typed into a field for a leading value.
func (v *visit) suggestLeaders() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	page, err := v.store.FindValues(v.ctx, v.place(domain), catalog.ValueFilter{Text: v.query.Get("q"), Type: new(kb.Correct), Limit: 8})
	if err != nil {
		return err
	}
	return sendJSON(v, page.Values)
}

func (v *visit) place(domain catalog.DomainStatus) catalog.Place {
	return catalog.Place{KnowledgeBase: v.status.Name, Domain: domain.Name, Revision: catalog.Draft}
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
			return nil, kb.Problemf(kb.BadSettings, "the form is damaged: load the page again")
		}
		values = append(values, value)
	}
	if len(values) == 0 {
		return nil, kb.Problemf(kb.BadSettings, "tick at least one value")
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
	Value    kb.Value // the zero value if the draft does not have it
	Text     string
	Synonyms []kb.Value
	Unlisted int // synonyms
	Events   []catalog.ValueEvent
}

func (v *visit) showValue() error {
	const mostSynonyms, mostEvents = 500, 100
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	view := valueView{domainView: domainView{domain}, Text: v.query.Get("value")}
	if view.Events, err = v.store.ValueHistory(v.ctx, v.status.Name, domain.Name, view.Text); err != nil {
		return err
	}
	view.Value, view.Synonyms, err = v.store.ShowValue(v.ctx, v.place(domain), view.Text)
	if wasThere := kb.AsProblem(err) != nil && (len(view.Events) > 0 || v.complain.message != ""); err != nil && !wasThere {
		return err
	}
	view.Text = cmp.Or(view.Value.Text, view.Text)
	view.Unlisted = max(0, len(view.Synonyms)-mostSynonyms)
	view.Synonyms = view.Synonyms[:len(view.Synonyms)-view.Unlisted]
	slices.Reverse(view.Events)
	view.Events = view.Events[:min(len(view.Events), mostEvents)]
	return render(v, "value", view.Text, view)
}

// AnyProblem is Problem, for a page whose forms have gone.
func (f frame) AnyProblem() string { return f.v.complain.message }

type domainHistoryView struct {
	domainView
	Chart   chart
	Entries entryList
}

func (v *visit) showDomainHistory() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	versions, err := v.store.FindVersions(v.ctx, catalog.VersionFilter{KnowledgeBase: v.status.Name, Limit: chartedVersions})
	if err != nil {
		return err
	}
	skip := v.asked("skip")
	history, err := v.store.FindHistory(v.ctx, catalog.HistoryFilter{KnowledgeBase: v.status.Name, Domain: domain.Name, Limit: skip + entriesOnAPage + 1})
	if err != nil {
		return err
	}
	view := domainHistoryView{domainView{domain}, chartOf(domain.Name, versions), latest(history.Imports, skip, entriesOnAPage)}
	return render(v, "domain-history", "History of "+domain.Name, view)
}
