package console

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dqs/shared/internal/steward"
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

// askedPolicy returns the zero value for a new one.
func (v *visit) askedPolicy() (steward.Policy, error) {
	if name := v.query.Get("name"); name != "" {
		return v.base.Policy(name)
	}
	return steward.Policy{}, nil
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
	policy, err := v.askedPolicy()
	if err != nil {
		return err
	}
	view := policyView{Name: policy.Name, Fingerprint: policy.Fingerprint()}
	for i, rule := range slices.Concat(policy.Rules, []kb.MatchingRule{{}}) {
		view.Rules = append(view.Rules, viewOfRule(i, rule))
	}
	return render(v, "policy", cmp.Or(policy.Name, "New matching policy"), view)
}

func (v *visit) editPolicy() error {
	policy, err := v.askedPolicy()
	if err != nil {
		return err
	}
	request := steward.PolicyRequest{IsNew: policy.Name == "", Seen: v.field("seen")}
	request.Name = cmp.Or(policy.Name, text.Normalize(v.field("name")))
	isDeleted := v.field("do") == "delete"
	if !isDeleted {
		request.Rules, err = v.rulesInForm()
	}
	var saved steward.Saved
	if err == nil {
		saved, err = v.steward.SavePolicy(v.ctx, v.base, request)
	}
	switch {
	case err != nil:
		return v.retry(err, v.showPolicy)
	case isDeleted:
		return v.goTo(v.address("/match", noticeKey, noticeOf(saved)))
	}
	return v.goTo(v.here("name", request.Name, noticeKey, noticeOf(saved)))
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
		return nil, badField(fieldKey(0, 0)+"domain", "choose at least one domain in a rule")
	}
	return rules, nil
}

func (v *visit) ruleInForm(at int) (rule kb.MatchingRule, err error) {
	rule = kb.MatchingRule{
		Name:   strings.TrimSpace(v.field(ruleKey(at) + "name")),
		Fields: map[string]kb.MatchingField{},
	}
	rule.MinScore, err = v.amount(ruleKey(at)+"min_score", "the least score")
	for line := 0; err == nil && v.r.PostForm.Has(fieldKey(at, line)+"domain"); line++ {
		key := fieldKey(at, line)
		domain := v.field(key + "domain")
		if _, isRepeated := rule.Fields[domain]; isRepeated {
			return rule, badField(key+"domain", "rule %d has %s twice: keep one", at+1, text.Quote(domain))
		}
		if domain != "" {
			rule.Fields[domain], err = v.fieldInForm(key, domain)
		}
	}
	return rule, err
}

func (v *visit) fieldInForm(key, domain string) (kb.MatchingField, error) {
	field := kb.MatchingField{
		Within:      kb.Bound(strings.TrimSpace(v.field(key + "within"))),
		BlanksMatch: v.ticked(key + "blanks"),
	}
	weight, err := v.amount(key+"weight", "a weight")
	switch how := v.field(key + "how"); {
	case how == asPrerequisite:
		field.Prerequisite = true
	case weight == 0:
		err = badField(key+"weight", "give %s a weight from 1 to 100", text.Quote(domain))
	case how == byEquality:
		field.Exact = weight
	default:
		field.Similar = weight
	}
	return field, err
}
