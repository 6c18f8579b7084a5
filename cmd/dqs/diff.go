package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type diffCommand struct {
	kbFlag
	From *int `placeholder:"N" help:"The version to start from, 0 for nothing (default: the published one)."`
	To   *int `placeholder:"N" help:"The version to end at (default: the draft)."`
}

func revision(flag *int, unset catalog.Revision) catalog.Revision {
	switch {
	case flag == nil:
		return unset
	case *flag == 0:
		return catalog.Empty
	}
	return catalog.Revision(*flag)
}

func (c *diffCommand) Run(ctx context.Context, a *app) error {
	if c.From != nil && *c.From < 0 || c.To != nil && *c.To < 0 {
		return usageError("a version is not negative")
	}
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		diff, err := store.Diff(ctx, c.KB, revision(c.From, catalog.Published), revision(c.To, catalog.Draft))
		if err != nil {
			return err
		}
		if a.JSON {
			return writeDiff(os.Stdout, diff)
		}
		return report(a, diff, func(p page) {
			p.diff(diff)
			if c.From == nil && c.To == nil &&
				(diff.Values.Total() > 0 || len(diff.Definitions)+len(diff.Dismissals) > 0) {
				p.line("To release exactly this: dqs publish --kb %s --if-draft %s",
					shellWord(diff.KnowledgeBase), diff.DraftID)
			}
		})
	})
}

func writeDiff(w io.Writer, diff catalog.Diff) error {
	stream := beginJSON(w, struct {
		KnowledgeBase string                `json:"knowledgeBase"`
		DraftID       string                `json:"draftId"`
		Values        kb.ValueCounts        `json:"values"`
		Definitions   []kb.DefinitionChange `json:"definitions"`
		Rules         []catalog.RulesChange `json:"rules"`
		Dismissals    []kb.Dismissal        `json:"dismissals,omitempty"`
	}{diff.KnowledgeBase, diff.DraftID, diff.Values, diff.Definitions, diff.Rules, diff.Dismissals})
	writeList(stream, "changes", diff.Changes)
	return stream.end()
}

func (p page) diff(diff catalog.Diff) {
	domain := ""
	for change := range diff.Changes {
		if change.Domain != domain {
			domain = change.Domain
			p.line("%s:", domain)
		}
		p.line("%s", describeChange(change))
	}
	p.dismissals(diff.Dismissals)
	p.definitions(diff.Definitions)
	p.line("%s", describeCounts(diff.Values))
}

func (p page) dismissals(all []kb.Dismissal) {
	for _, d := range all {
		if d.Dismissed {
			p.line("%q is dismissed in %s", d.Value, d.Domain)
		} else {
			p.line("%q is no longer dismissed in %s", d.Value, d.Domain)
		}
	}
}

func (p page) definitions(all []kb.DefinitionChange) {
	for _, d := range all {
		switch {
		case d.Policy != "":
			p.policy(d)
			continue
		case d.Dropped:
			p.line("The domain %s is dropped", d.Domain)
			continue
		case d.Created:
			p.line("The domain %s is created", d.Domain)
		case d.FormerName != "":
			p.line("The domain %s is renamed to %s", d.FormerName, d.Domain)
		}
		if d.Before.DataType != d.After.DataType {
			p.line("Type of %s: %s, was %s", d.Domain, d.After.DataType, d.Before.DataType)
		}
		if d.Before.Rules != d.After.Rules {
			p.line("Rules of %s: %s, were %s", d.Domain, describeRules(d.After.Rules), describeRules(d.Before.Rules))
		}
		p.key("ignore", d.Domain, fmt.Sprint(d.Before.Ignore), fmt.Sprint(d.After.Ignore))
		p.key("terms", d.Domain, fmt.Sprintf("%q", d.Before.Terms), fmt.Sprintf("%q", d.After.Terms))
		p.key("fields", d.Domain, fmt.Sprintf("%q", d.Before.Fields), fmt.Sprintf("%q", d.After.Fields))
		p.key("optional", d.Domain, fmt.Sprintf("%q", d.Before.Optional), fmt.Sprintf("%q", d.After.Optional))
		p.key("rewrite", d.Domain, describeRewrites(d.Before.Rewrite), describeRewrites(d.After.Rewrite))
		p.key("open", d.Domain, strconv.FormatBool(d.Before.Open), strconv.FormatBool(d.After.Open))
		p.key("output_case", d.Domain,
			string(cmp.Or(d.Before.OutputCase, kb.AsItCame)), string(cmp.Or(d.After.OutputCase, kb.AsItCame)))
	}
}

func (p page) policy(d kb.DefinitionChange) {
	p.line("The matching policy %s:", d.Policy)
	for _, rule := range d.Before.Matching {
		p.line("  - %s", rule)
	}
	for _, rule := range d.After.Matching {
		p.line("  + %s", rule)
	}
}

func (p page) key(name, domain, before, after string) {
	if before != after {
		p.line("%s of %s: %s, was %s", name, domain, after, before)
	}
}

func describeRules(r kb.Rules) string {
	encoded, _ := json.Marshal(r) // plain fields cannot fail
	return string(encoded)
}

func describeRewrites(rules []kb.Rewrite) string {
	var described []string
	for _, rule := range rules {
		described = append(described, fmt.Sprintf("%#q -> %#q", rule.Find, rule.Replace))
	}
	return "[" + strings.Join(described, ", ") + "]"
}
