package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// How a rule may compare a domain, as the form names it.
const (
	bySimilarity   = "similar"
	byEquality     = "exact"
	asPrerequisite = "prerequisite"
)

type policyView struct {
	Name        string // empty for a new one
	Fingerprint string
	Rules       []ruleView // and an empty one, to add
}

type ruleView struct {
	kb.MatchingRule
	Key    string // with which its fields' names start
	Number int
	IsNew  bool
	Lines  []fieldView // and some empty ones
}

type fieldView struct {
	kb.MatchingField
	Key, Domain, How string
}

func (v *visit) findPolicy(name string) catalog.MatchingPolicy {
	if at := slices.IndexFunc(v.status.Matching, func(p catalog.MatchingPolicy) bool { return kb.SameName(p.Name, name) }); at >= 0 {
		return v.status.Matching[at]
	}
	return catalog.MatchingPolicy{}
}

func (v *visit) enterPolicy() (catalog.MatchingPolicy, error) {
	if err := v.enterAsked(); err != nil {
		return catalog.MatchingPolicy{}, err
	}
	name := v.query.Get("name")
	policy := v.findPolicy(name)
	if name != "" && policy.Name == "" {
		return policy, kb.Problemf(kb.NotFound, "%s has no matching policy %s: it may have been deleted", v.status.Name, text.Quote(name))
	}
	return policy, nil
}

func ruleKey(rule int) string { return fmt.Sprintf("rule.%d.", rule) }

func fieldKey(rule, field int) string { return fmt.Sprintf("rule.%d.%d.", rule, field) }

func viewOfRule(at int, rule kb.MatchingRule) ruleView {
	const leastLines, spareLines = 5, 2
	view := ruleView{MatchingRule: rule, Key: ruleKey(at), Number: at + 1, IsNew: rule.Fields == nil}
	domains := slices.Sorted(maps.Keys(rule.Fields))
	for i, domain := range slices.Concat(domains, make([]string, max(spareLines, leastLines-len(domains)))) {
		line := fieldView{MatchingField: rule.Fields[domain], Key: fieldKey(at, i), Domain: domain, How: bySimilarity}
		line.BlanksMatch = domain != "" && (line.BlanksMatch || rule.BlanksMatch)
		switch {
		case line.Prerequisite:
			line.How = asPrerequisite
		case line.Exact != 0:
			line.How = byEquality
		}
		view.Lines = append(view.Lines, line)
	}
	return view
}

func (v *visit) showPolicy() error {
	policy, err := v.enterPolicy()
	if err != nil {
		return err
	}
	view := policyView{Name: policy.Name, Fingerprint: fingerprint(policy.Rules)}
	for i, rule := range slices.Concat(policy.Rules, []kb.MatchingRule{{}}) {
		view.Rules = append(view.Rules, viewOfRule(i, rule))
	}
	return render(v, "policy", cmp.Or(policy.Name, "New matching policy"), view)
}

func (v *visit) editPolicy() error {
	policy, err := v.enterPolicy()
	if err != nil {
		return err
	}
	name, rules := cmp.Or(policy.Name, text.Normalize(v.field("name"))), []kb.MatchingRule{}
	isDeleted := v.field("do") == "delete"
	if !isDeleted {
		rules, err = v.rulesInForm()
	}
	switch {
	case policy.Name == "" && v.findPolicy(name).Name != "":
		err = kb.Problemf(kb.Refused, "there is already a policy %s: choose another name", text.Quote(name))
	case v.field("seen") != fingerprint(policy.Rules):
		err = kb.Problemf(kb.Conflict, "someone else has changed this policy meanwhile, so nothing was done. "+
			"The form still has yours: the review shows theirs, and saving again replaces it")
	}
	var result kb.Result
	if err == nil {
		write := v.write()
		write.IfDraft = v.status.DraftID // in which the policy was as seen
		result, err = v.store.Define(v.ctx, write, "the console", kb.Config{Matching: map[string][]kb.MatchingRule{name: rules}})
	}
	switch {
	case err != nil:
		return v.retry(err, v.showPolicy)
	case isDeleted:
		return v.goTo(v.address("/match", noticeKey, "saved"))
	}
	return v.goTo(v.here("name", name, noticeKey, noticeOf(result)))
}

// rulesInForm leaves out a rule in which no domain is chosen.
func (v *visit) rulesInForm() (rules []kb.MatchingRule, err error) {
	for at := 0; v.r.PostForm.Has(ruleKey(at) + "name"); at++ {
		rule, err := v.ruleInForm(at)
		if err != nil {
			return nil, err
		}
		if len(rule.Fields) > 0 {
			rules = append(rules, rule)
		}
	}
	if rules == nil {
		return nil, kb.Problemf(kb.BadSettings, "choose at least one domain in a rule")
	}
	return rules, nil
}

func (v *visit) ruleInForm(at int) (rule kb.MatchingRule, err error) {
	rule = kb.MatchingRule{Name: strings.TrimSpace(v.field(ruleKey(at) + "name")), Fields: map[string]kb.MatchingField{}}
	rule.MinScore, err = v.amount(ruleKey(at)+"min_score", "the least score")
	for line := 0; err == nil && v.r.PostForm.Has(fieldKey(at, line)+"domain"); line++ {
		key := fieldKey(at, line)
		domain := v.field(key + "domain")
		if _, isRepeated := rule.Fields[domain]; isRepeated {
			return rule, kb.Problemf(kb.BadSettings, "rule %d has %s twice: keep one", at+1, text.Quote(domain))
		}
		if domain != "" {
			rule.Fields[domain], err = v.fieldInForm(key, domain)
		}
	}
	return rule, err
}

func (v *visit) fieldInForm(key, domain string) (kb.MatchingField, error) {
	field := kb.MatchingField{Within: kb.Bound(strings.TrimSpace(v.field(key + "within"))), BlanksMatch: v.ticked(key + "blanks")}
	weight, err := v.amount(key+"weight", "a weight")
	switch how := v.field(key + "how"); {
	case how == asPrerequisite:
		field.Prerequisite = true
	case weight == 0:
		err = kb.Problemf(kb.BadSettings, "give %s a weight from 1 to 100", text.Quote(domain))
	case how == byEquality:
		field.Exact = weight
	default:
		field.Similar = weight
	}
	return field, err
}

// amount reads a number that may have decimals, or be left empty.
func (v *visit) amount(name, label string) (float64, error) {
	number, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(v.field(name)), "0"), 64)
	if err != nil {
		return 0, kb.Problemf(kb.BadSettings, "%s must be a number", label)
	}
	return number, nil
}

// amount words what the method of that name reads.
func amount(number float64) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}
