package console

import (
	"cmp"
	"slices"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

func (frame) DataTypes() (all []choice) {
	for _, dataType := range []kb.DataType{kb.String, kb.Integer, kb.Decimal, kb.Date} {
		all = append(all, choice{string(dataType), dataTypeNames[dataType]})
	}
	return all
}

func definitionOf(d catalog.DomainStatus) kb.Definition {
	if d.Definition != nil {
		return *d.Definition
	}
	return kb.Definition{DataType: d.DataType, Rules: d.Rules}
}

func (f frame) Fields(d catalog.DomainStatus) []string { return definitionOf(d).Fields }

// PlainDomains can be terms and fields.
func (f frame) PlainDomains() (all []choice) {
	for _, d := range f.v.status.Domains {
		if !d.Dropped && definitionOf(d).Fields == nil {
			all = append(all, choice{d.Name, d.Name})
		}
	}
	return all
}

type definitionView struct {
	domainView
	kb.Definition
	Fixed       map[string]bool // the keys that the settings file sets, and would set again
	Fingerprint string
}

func (d definitionView) Ignores(difference string) bool {
	return slices.Contains(d.Ignore, kb.Difference(difference))
}

func (d definitionView) HasTerms(domain string) bool {
	return slices.ContainsFunc(d.Terms, func(name string) bool { return kb.SameName(name, domain) })
}

func (v *visit) viewOfDefinition(domain catalog.DomainStatus) (definitionView, error) {
	view := definitionView{domainView: domainView{domain}, Definition: definitionOf(domain)}
	view.Fingerprint = fingerprint(view.Definition)
	config, err := v.jobs.Config(v.ctx, v.status.Name)
	if err != nil {
		return view, err
	}
	patch, err := definition.PatchOf(config.For(domain.Name))
	view.Fixed = patch.Keys()
	return view, err
}

func (v *visit) showDefinition() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	view, err := v.viewOfDefinition(domain)
	if err != nil {
		return err
	}
	return render(v, "definition", "Settings of "+domain.Name, view)
}

func (v *visit) editDomain() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	var result kb.Result
	switch v.field("do") {
	case "drop":
		return v.dropDomain(domain)
	case "rename":
		result, err = v.store.RenameDomain(v.ctx, v.write(), domain.Name, v.field("name"))
		domain.Name = text.Normalize(v.field("name"))
	default:
		result, err = v.define(domain)
	}
	if err != nil {
		return v.retry(err, v.showDefinition)
	}
	return v.goTo(v.here("domain", domain.Name, noticeKey, noticeOf(result)))
}

func (v *visit) define(domain catalog.DomainStatus) (kb.Result, error) {
	now, err := v.viewOfDefinition(domain)
	if err != nil {
		return kb.Result{}, err
	}
	if v.field("seen") != now.Fingerprint {
		return kb.Result{}, kb.Problemf(kb.Conflict, "someone else has changed these settings meanwhile, so nothing was done. "+
			"The form still has yours: the review shows theirs, and saving again replaces them")
	}
	wanted, err := v.definitionInForm(now)
	if err != nil {
		return kb.Result{}, err
	}
	write := v.write()
	write.IfDraft = v.status.DraftID // in which the definition was as seen
	return v.store.Define(v.ctx, write, "the console", kb.Config{Domains: map[string]kb.Settings{domain.Name: wanted}})
}

// definitionInForm leaves alone the keys that the settings file sets.
func (v *visit) definitionInForm(now definitionView) (wanted kb.Settings, err error) {
	shortest, badShortest := v.number("min_length", "the shortest length")
	longest, badLongest := v.number("max_length", "the longest length")
	rules := now.Rules
	for key, take := range map[string]func(){
		"data_type":   func() { wanted.DataType = kb.DataType(v.field("data_type")) },
		"min_length":  func() { rules.MinLength = shortest },
		"max_length":  func() { rules.MaxLength = longest },
		"pattern":     func() { rules.Pattern = v.field("pattern") },
		"not_pattern": func() { rules.NotPattern = v.field("not_pattern") },
		"required":    func() { rules.Required = v.ticked("required") },
		"min":         func() { rules.Min = kb.Bound(strings.TrimSpace(v.field("min"))) },
		"max":         func() { rules.Max = kb.Bound(strings.TrimSpace(v.field("max"))) },
		"ignore":      func() { wanted.Ignore = append(kb.Words{}, v.r.PostForm["ignore"]...) },
		"terms":       func() { wanted.Terms = inOrderOf(now.Terms, v.r.PostForm["terms"]) },
		"output_case": func() { wanted.OutputCase = cmp.Or(kb.Case(v.field("output_case")), kb.AsItCame) },
	} {
		if !now.Fixed[key] {
			take()
		}
	}
	wanted.Rules = new(rules.Whole())
	return wanted, cmp.Or(badShortest, badLongest)
}

// inOrderOf keeps the names that stay in their order, which decides between two terms.
func inOrderOf(earlier, chosen []string) kb.Words {
	place := func(name string) uint { // a new one has -1, and so comes last
		return uint(slices.IndexFunc(earlier, func(other string) bool { return kb.SameName(name, other) }))
	}
	sorted := append(kb.Words{}, chosen...)
	slices.SortStableFunc(sorted, func(a, b string) int { return cmp.Compare(place(a), place(b)) })
	return sorted
}

func (v *visit) dropDomain(domain catalog.DomainStatus) error {
	if v.field("draft") != v.status.DraftID {
		return render(v, "drop", "Delete "+domain.Name+"?", domainView{domain})
	}
	return v.startJob(job.Job{Kind: job.Drop, KnowledgeBase: v.status.Name, Domain: domain.Name, IfDraft: v.status.DraftID})
}
