package console

import (
	"strconv"
	"strings"

	"dqs/shared/kb"
)

// definitionLine is one setting before and after.
type definitionLine struct{ Setting, Before, After string }

func describeDefinitionChange(change kb.DefinitionChange) (lines []definitionLine) {
	add := func(setting, before, after string) {
		if before != after {
			lines = append(lines, definitionLine{setting, before, after})
		}
	}
	switch {
	case change.Policy != "":
		for i := range max(len(change.Before.Matching), len(change.After.Matching)) {
			add("Rule "+strconv.Itoa(i+1), ruleAt(change.Before.Matching, i), ruleAt(change.After.Matching, i))
		}
		return lines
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
	add("Forbidden pattern", before.Rules.NotPattern, after.Rules.NotPattern)
	add("Lowest value", string(before.Rules.Min), string(after.Rules.Min))
	add("Highest value", string(before.Rules.Max), string(after.Rules.Max))
	add("Required", yesOrNo(before.Rules.Required), yesOrNo(after.Rules.Required))
	add("Ignores", listed(before.Ignore), listed(after.Ignore))
	add("Terms", listed(before.Terms), listed(after.Terms))
	add("Case of unknown values", string(before.OutputCase), string(after.OutputCase))
	add("Fields", listed(before.Fields), listed(after.Fields))
	add("Optional fields", listed(before.Optional), listed(after.Optional))
	add("Open list", yesOrNo(before.Open), yesOrNo(after.Open))
	for i := range max(len(before.Rewrite), len(after.Rewrite)) {
		add("Rewrite rule "+strconv.Itoa(i+1), rewriteAt(before.Rewrite, i), rewriteAt(after.Rewrite, i))
	}
	return lines
}

func ruleAt(rules []kb.MatchingRule, at int) string {
	if at >= len(rules) {
		return ""
	}
	return rules[at].String()
}

func rewriteAt(rules []kb.Rewrite, at int) string {
	if at >= len(rules) {
		return ""
	}
	return "“" + rules[at].Find + "” → “" + rules[at].Replace + "”"
}

func unlessZero(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

func yesOrNo(is bool) string {
	if is {
		return "Yes"
	}
	return "No"
}

func listed[T ~string](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = string(item)
	}
	return strings.Join(texts, ", ")
}
