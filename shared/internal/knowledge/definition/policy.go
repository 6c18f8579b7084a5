package definition

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Policy returns a matching policy with its defaults. With no rules it is absent.
func Policy(name string, rules []kb.MatchingRule) Named {
	policy := Named{Kind: PolicyKind, Name: name, Absent: len(rules) == 0, Definition: Bare(kb.String)}
	for _, rule := range rules {
		fields := map[string]kb.MatchingField{}
		for domain, field := range rule.Fields {
			fields[text.Normalize(domain)] = field
		}
		rule.Fields = fields
		rule.MinScore = cmp.Or(rule.MinScore, kb.DefaultMinScore)
		policy.Definition.Matching = append(policy.Definition.Matching, rule)
	}
	return policy
}

// Compared returns each domain that the rules name once, in order.
func Compared(rules []kb.MatchingRule) (domains []string) {
	for _, rule := range rules {
		domains = slices.AppendSeq(domains, maps.Keys(rule.Fields))
	}
	slices.SortFunc(domains, func(a, b string) int {
		return cmp.Or(cmp.Compare(text.Key(a), text.Key(b)), cmp.Compare(a, b))
	})
	return slices.CompactFunc(domains, kb.SameName)
}

func encodeRules(rules []kb.MatchingRule) string {
	encoded, _ := json.Marshal(rules) // CheckPolicy lets no NaN through
	return string(encoded)
}

func renamingInRules(rules []kb.MatchingRule, name, newName string) []kb.MatchingRule {
	rules = slices.Clone(rules)
	for i, rule := range rules {
		rules[i].Fields = map[string]kb.MatchingField{}
		for domain, field := range rule.Fields {
			if kb.SameName(domain, name) {
				domain = newName
			}
			rules[i].Fields[domain] = field
		}
	}
	return rules
}

// CheckPolicy returns a Problem if the name or the rules make no sense, whatever the domains are.
func CheckPolicy(name string, rules []kb.MatchingRule) error {
	const mostRules, mostNameUnits = 100, 128 - len(policyPrefix)
	if err := CheckName("matching policy", name); err != nil {
		return err
	}
	if text.Units(name) > mostNameUnits || len(rules) > mostRules {
		return problem.New(kb.BadSettings, problem.BadPolicy,
			"a matching policy has at most %d rules, and a name of at most %d characters", mostRules, mostNameUnits)
	}
	for i, rule := range rules {
		if fault := faultOfRule(rule); fault != nil {
			which := strconv.Itoa(i + 1)
			if rule.Name != "" {
				which = text.Quote(rule.Name)
			}
			return problem.New(kb.BadSettings, problem.BadPolicy,
				"in rule %s of the policy %s, %s", which, text.Quote(name), fault)
		}
	}
	return nil
}

func isPercent(n float64) bool { return n >= 0 && n <= 100 }

func faultOfRule(rule kb.MatchingRule) problem.Message {
	domains := Compared([]kb.MatchingRule{rule})
	switch {
	case !isPercent(rule.MinScore) || rule.MinScore > 0 && rule.MinScore < 1:
		return problem.Say("%s must be from 1 to 100", problem.MinScore)
	case len(domains) == 0:
		return problem.Plain("there are no fields: name at least one domain, with a weight")
	case len(domains) < len(rule.Fields):
		return problem.Plain("a domain is named twice: keep one")
	}
	sum := 0.0
	for _, domain := range domains {
		if fault := faultOfField(rule.Fields[domain]); fault != "" {
			return problem.Say("%s %s", text.Quote(domain), fault)
		}
		sum += rule.Fields[domain].Weight()
	}
	if math.Abs(sum-100) > 1e-6 {
		return problem.Say("the weights add up to %.6g: make that 100", sum)
	}
	return nil
}

func faultOfField(f kb.MatchingField) string {
	kinds := slices.DeleteFunc([]bool{f.Similar != 0, f.Exact != 0, f.Prerequisite},
		func(isSet bool) bool { return !isSet })
	_, isTolerance := ParseTolerance(f.Within)
	switch {
	case len(kinds) != 1:
		return "must be exactly one of similar or exact, with a weight, and prerequisite"
	case !isPercent(f.Similar) || !isPercent(f.Exact):
		return "must have a weight from 1 to 100"
	case !isTolerance:
		return "has a within that is neither a number nor a share such as 5%"
	case f.Within != "" && f.Exact != 0:
		return "cannot be both exact and within a range: make it similar"
	}
	return ""
}

// checkTolerances refuses a tolerance that makes no sense for its domain's data type.
func checkTolerances(policy, domain Named) *Unsound {
	for _, rule := range policy.Definition.Matching {
		for name, field := range rule.Fields {
			tolerance, _ := ParseTolerance(field.Within)
			isUnfit := domain.Definition.DataType == kb.String ||
				domain.Definition.DataType == kb.Date && tolerance.IsShare
			if field.Within != "" && kb.SameName(name, domain.Name) && isUnfit {
				return &Unsound{
					Reason: problem.BadPolicy,
					Cause: problem.Say(
						"the policy %s has %s within %s, but that is a %s domain", text.Quote(policy.Name),
						text.Quote(name), field.Within, domain.Definition.DataType),
					Remedy: problem.Say("within takes numbers, or days for dates"),
				}
			}
		}
	}
	return nil
}

// Tolerance is how far two numbers or dates may differ.
type Tolerance struct {
	Amount  float64
	IsShare bool // in percent of the greater
}

// ParseTolerance parses an amount or a percentage. An empty string means no tolerance.
func ParseTolerance(within kb.Bound) (t Tolerance, isSound bool) {
	number, isShare := strings.CutSuffix(strings.TrimSpace(cmp.Or(string(within), "0")), "%")
	amount, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	return Tolerance{amount, isShare}, err == nil && amount >= 0 && !math.IsInf(amount, 0)
}

// Allows reports whether a and b are within the tolerance. It returns false if either is NaN.
func (t Tolerance) Allows(a, b float64) bool {
	const rounding = 1e-15 // 1.1 and 1.2 differ by a hair more than 0.1 in binary
	greater, most := max(math.Abs(a), math.Abs(b)), t.Amount
	if t.IsShare {
		most *= greater / 100
	}
	return math.Abs(a-b) <= most+rounding*greater
}
