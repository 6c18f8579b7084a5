package console

import (
	"slices"
	"strconv"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

type rewritesView struct {
	domainView
	steward.Settings
	Rows   []rewriteRow
	Trials []steward.Trial
	// Seen is the fingerprint that the form sends back.
	Seen string
	// Trouble is why the sample cannot be tried, if the form does not say so already.
	Trouble string
}

type rewriteRow struct {
	kb.Rewrite
	Number                  int // from 1
	FindField, ReplaceField string
}

func rewriteRowAt(i int, rule kb.Rewrite) rewriteRow {
	return rewriteRow{rule, i + 1, "find." + strconv.Itoa(i), "replace." + strconv.Itoa(i)}
}

// showRewrites shows the form's own rules if one was sent, and what they make of its sample.
func (v *visit) showRewrites(domain steward.Domain) (err error) {
	if domain.IsComposite() {
		return errNoSuchPage
	}
	view := rewritesView{domainView: domainView{domain}}
	if view.Settings, err = v.steward.Settings(v.ctx, v.base, domain); err != nil {
		return err
	}
	// Trying rules shows nobody else's change, so it must not count as having seen one.
	if view.Seen = view.Fingerprint; v.field("go") == "try" {
		view.Seen = v.field("seen")
	}
	rules := view.Configured.Rewrite
	if v.complain.isAboutForm && !view.Fixed["rewrite"] {
		rules = v.rewritesInForm(domain.Rewrite)
	}
	for i, rule := range append(slices.Clip(rules), kb.Rewrite{}) {
		view.Rows = append(view.Rows, rewriteRowAt(i, rule))
	}
	view.Trials, err = steward.TryRewrites(rules, v.field("sample"))
	if err != nil && v.complain.message == "" {
		view.Trouble = say(problem.MessageOf(err))
	}
	return render(v, "rewrites", "Rewrite rules of "+domain.Name, view)
}

// rewritesInForm leaves out the rows that are empty.
func (v *visit) rewritesInForm(stored []kb.Rewrite) (rules []kb.Rewrite) {
	for i := range typed.MostRewrites + 1 {
		var had kb.Rewrite
		if i < len(stored) {
			had = stored[i]
		}
		row := rewriteRowAt(i, had)
		rule := kb.Rewrite{
			Find: v.fieldThatHad(row.FindField, had.Find), Replace: v.fieldThatHad(row.ReplaceField, had.Replace),
		}
		if rule != (kb.Rewrite{}) {
			rules = append(rules, rule)
		}
	}
	return rules
}

// editRewrites saves nothing for the button that tries the rules.
func (v *visit) editRewrites(domain steward.Domain) error {
	show := func() error { return v.showRewrites(domain) }
	if v.field("go") == "try" {
		return v.showAsTyped(show)
	}
	request := steward.Redefinition{Domain: domain, Seen: v.field("seen"), Wanted: domain.Definition}
	request.Wanted.Rewrite = v.rewritesInForm(domain.Rewrite)
	saved, err := v.steward.Redefine(v.ctx, v.base, request)
	if err != nil {
		return v.retry(err, show)
	}
	return v.goTo(v.here(noticeKey, noticeOf(saved)))
}
