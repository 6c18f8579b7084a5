package console

import (
	"cmp"
	"strconv"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

func (frame) DataTypes() (all []choice) {
	for _, dataType := range []kb.DataType{kb.String, kb.Integer, kb.Decimal, kb.Date} {
		all = append(all, choice{string(dataType), dataTypeNames[dataType]})
	}
	return all
}

func (v *visit) showNewDomain() error {
	if err := v.enterIfThere(v.query.Get("kb")); err != nil {
		return err
	}
	return render(v, "new-domain", "New domain", struct{}{})
}

func (v *visit) createDomain() error {
	write, name := v.write(), text.Normalize(v.field("domain"))
	write.KnowledgeBase = cmp.Or(v.query.Get("kb"), v.field("kb"))
	if err := v.enterIfThere(write.KnowledgeBase); err != nil {
		return err
	}
	if taken, found := v.findDomain(name); found {
		return v.retry(kb.Problemf(kb.Conflict, "there is already a domain %s: choose another name", text.Quote(taken.Name)), v.showNewDomain)
	}
	config, err := v.jobs.Config(v.ctx, write.KnowledgeBase)
	if err == nil {
		wanted := config.For(name).Over(kb.Settings{DataType: kb.DataType(v.field("data_type"))})
		wanted.Create = new(true)
		_, err = v.store.Define(v.ctx, write, "the console", kb.Config{Domains: map[string]kb.Settings{name: wanted}})
	}
	if err != nil {
		return v.retry(err, v.showNewDomain)
	}
	return v.goTo(address("/values", "kb", write.KnowledgeBase, "domain", name, noticeKey, "created"))
}

type definitionView struct {
	domainView
	Fixed       kb.Settings // by the settings file, which would undo a change
	Fingerprint string
}

func (v *visit) showDefinition() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	config, err := v.jobs.Config(v.ctx, v.status.Name)
	if err != nil {
		return err
	}
	view := definitionView{domainView{domain}, config.For(domain.Name), fingerprintOf(domain)}
	return render(v, "definition", "Settings of "+domain.Name, view)
}

func fingerprintOf(d catalog.DomainStatus) string {
	return fingerprint(kb.Definition{DataType: d.DataType, Rules: d.Rules})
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
	default:
		result, err = v.define(domain)
	}
	if err != nil {
		return v.retry(err, v.showDefinition)
	}
	return v.goTo(v.here("domain", result.Domain, noticeKey, noticeOf(result)))
}

func (v *visit) define(domain catalog.DomainStatus) (kb.Result, error) {
	if v.field("seen") != fingerprintOf(domain) {
		return kb.Result{}, kb.Problemf(kb.Conflict, "someone else has changed these settings meanwhile, so nothing was done. "+
			"The form still has yours: the review shows theirs, and saving again replaces them")
	}
	config, err := v.jobs.Config(v.ctx, v.status.Name)
	if err != nil {
		return kb.Result{}, err
	}
	wanted, err := v.definitionInForm(config.For(domain.Name))
	if err != nil {
		return kb.Result{}, err
	}
	write := v.write()
	write.IfDraft = v.status.DraftID // in which the definition was as seen
	return v.store.Define(v.ctx, write, "the console", kb.Config{Domains: map[string]kb.Settings{domain.Name: wanted}})
}

// definitionInForm leaves out the keys that the settings file sets.
func (v *visit) definitionInForm(fixed kb.Settings) (wanted kb.Settings, err error) {
	if fixed.DataType == "" {
		wanted.DataType = kb.DataType(v.field("data_type"))
	}
	if fixed.Rules == nil {
		shortest, badShortest := v.number("min_length", "the shortest length")
		longest, badLongest := v.number("max_length", "the longest length")
		wanted.Rules = &kb.Rules{MinLength: shortest, MaxLength: longest, Pattern: v.field("pattern")}
		err = cmp.Or(badShortest, badLongest)
	}
	return wanted, err
}

func (v *visit) dropDomain(domain catalog.DomainStatus) error {
	if v.field("draft") != v.status.DraftID {
		return render(v, "drop", "Delete "+domain.Name+"?", domainView{domain})
	}
	return v.startJob(job.Job{Kind: job.Drop, KnowledgeBase: v.status.Name, Domain: domain.Name, IfDraft: v.status.DraftID})
}

// definitionLine is one setting before and after.
type definitionLine struct{ Setting, Before, After string }

func describeDefinitionChange(change kb.DefinitionChange) (lines []definitionLine) {
	add := func(setting, before, after string) {
		if before != after {
			lines = append(lines, definitionLine{setting, before, after})
		}
	}
	switch {
	case change.Dropped:
		return []definitionLine{{"The domain", "In use", "Deleted"}}
	case change.Created:
		add("The domain", "", "Created")
	case change.FormerName != "":
		add("Name", change.FormerName, change.Domain)
	}
	before, after := change.Before, change.After
	add("Type", dataTypeNames[before.DataType], dataTypeNames[after.DataType])
	add("Shortest length", unlessZero(before.Rules.MinLength), unlessZero(after.Rules.MinLength))
	add("Longest length", unlessZero(before.Rules.MaxLength), unlessZero(after.Rules.MaxLength))
	add("Pattern", before.Rules.Pattern, after.Rules.Pattern)
	return lines
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
