package console

import (
	"cmp"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

func (frame) DataTypes() (all []choice) {
	for _, dataType := range []kb.DataType{kb.String, kb.Integer, kb.Decimal, kb.Date} {
		all = append(all, choice{string(dataType), dataTypeNames[dataType]})
	}
	return all
}

// PlainDomains returns the domains that are not composites, and so can be used as terms and as fields.
func (f frame) PlainDomains() (all []choice) {
	for _, d := range f.v.base.Domains {
		if !d.Dropped && !d.IsComposite() {
			all = append(all, choice{d.Name, d.Name})
		}
	}
	return all
}

type definitionView struct {
	domainView
	steward.Settings
	kb.Definition // as the settings file would have it
	Users         steward.Users
	Breaking      steward.Found // the first values that the rules would refuse
}

// Pending is what the settings file would change.
func (d definitionView) Pending() []kb.DefinitionChange {
	return []kb.DefinitionChange{{Domain: d.Domain.Name, Before: d.Stored, After: d.Configured}}
}

func (d definitionView) Ignores(difference string) bool {
	return slices.Contains(d.Ignore, kb.Difference(difference))
}

func (d definitionView) HasTerms(domain string) bool {
	return slices.ContainsFunc(d.Terms, func(name string) bool { return kb.SameName(name, domain) })
}

func (d definitionView) IsOptional(field string) bool {
	return slices.ContainsFunc(d.Optional, func(name string) bool { return kb.SameName(name, field) })
}

func (v *visit) showDefinition(domain steward.Domain) (err error) {
	const mostListed = 20
	view := definitionView{domainView: domainView{domain}, Users: v.base.UsersOf(domain)}
	if view.Settings, err = v.steward.Settings(v.ctx, v.base, domain); err != nil {
		return err
	}
	view.Definition = view.Configured
	// That reads the whole domain, so a large one is checked only when its rules have just been saved.
	if domain.Rules != (kb.Rules{}) && (domain.IsSmall() || v.query.Has("check")) {
		request := steward.Search{Filter: valueFilters["breaking"], Limit: mostListed, Count: true}
		view.Breaking, err = v.steward.Search(v.ctx, steward.List{Base: v.base, Domain: domain}, request)
		if err != nil {
			return err
		}
	}
	return render(v, "definition", "Settings of "+domain.Name, view)
}

func (v *visit) editDomain(domain steward.Domain) (err error) {
	var saved steward.Saved
	next := []string{"check", "1"}
	switch v.field("do") {
	case "drop":
		return v.dropDomain(domain)
	case "rename":
		saved, err = v.steward.RenameDomain(v.ctx, v.base, domain, v.field("name"))
		next = []string{"check", "", "domain", text.Normalize(v.field("name"))}
	case "apply":
		saved, err = v.steward.ApplySettings(v.ctx, v.base, domain, v.field("seen"))
	default:
		request := steward.Redefinition{Domain: domain, Seen: v.field("seen")}
		if request.Wanted, err = v.definitionInForm(domain.Definition); err == nil {
			saved, err = v.steward.Redefine(v.ctx, v.base, request)
		}
	}
	if problem.Is(err, problem.DefinitionFixed) {
		err = orAbout("data_type", err)
	}
	if err != nil {
		return v.retry(err, func() error { return v.showDefinition(domain) })
	}
	return v.goTo(v.here(append(next, noticeKey, noticeOf(saved))...))
}

func (v *visit) definitionInForm(now kb.Definition) (kb.Definition, error) {
	if len(now.Fields) > 0 {
		now.Optional = v.r.PostForm["optional"]
		return now, nil
	}
	shortest, badShortest := v.number("min_length", "the shortest length")
	longest, badLongest := v.number("max_length", "the longest length")
	wanted := kb.Definition{
		DataType: kb.DataType(v.field("data_type")),
		Rules: kb.Rules{
			MinLength:  shortest,
			MaxLength:  longest,
			Pattern:    v.fieldThatHad("pattern", now.Rules.Pattern),
			NotPattern: v.fieldThatHad("not_pattern", now.Rules.NotPattern),
			Required:   v.ticked("required"),
			Min:        kb.Bound(strings.TrimSpace(v.field("min"))),
			Max:        kb.Bound(strings.TrimSpace(v.field("max"))),
		},
		Terms:      inOrderOf(now.Terms, v.r.PostForm["terms"]),
		OutputCase: kb.Case(v.field("output_case")),
		Open:       v.ticked("open"),
		Rewrite:    now.Rewrite,
	}
	for _, difference := range v.r.PostForm["ignore"] {
		wanted.Ignore = append(wanted.Ignore, kb.Difference(difference))
	}
	return wanted, cmp.Or(badShortest, badLongest)
}

// inOrderOf sorts the chosen names in their earlier order, because that order decides between two terms.
func inOrderOf(earlier, chosen []string) kb.Words {
	place := func(name string) uint { // a new one has -1, and so comes last
		return uint(slices.IndexFunc(earlier, func(other string) bool { return kb.SameName(name, other) }))
	}
	sorted := append(kb.Words{}, chosen...)
	slices.SortStableFunc(sorted, func(a, b string) int { return cmp.Compare(place(a), place(b)) })
	return sorted
}

// dropDomain asks first, and again if the draft has changed since.
func (v *visit) dropDomain(domain steward.Domain) error {
	work, err := job.NewDrop(v.base, v.field("draft"), domain)
	switch {
	case v.base.UsersOf(domain).Any():
		return v.goTo(v.here())
	case err != nil:
		return render(v, "drop", "Delete "+domain.Name+"?", domainView{domain})
	}
	return v.startJob(v.base.Name, work)
}
