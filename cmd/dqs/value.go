package main

import (
	"context"
	"fmt"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type valueCommands struct {
	Show   showCommand   `cmd:"" help:"Show a value with its synonyms."`
	Find   findCommand   `cmd:"" help:"List values, a page at a time."`
	Set    setCommand    `cmd:"" help:"Add or change a value, and pin it."`
	Remove removeCommand `cmd:"" help:"Delete a value. Importing a file that has it brings it back."`
	Rename renameCommand `cmd:"" help:"Rename a value. It keeps its synonyms, and the old text becomes a synonym too."`
	Merge  mergeCommand  `cmd:"" help:"Make a value and its synonyms the synonyms of another."`
	Unpin  unpinCommand  `cmd:"" help:"Unpin a value, so that an import with --mode replace may change or remove it again."`

	Dismiss   dismissCommand   `cmd:"" help:"Record that the suggestion for an unknown value is wrong. The value then stays New, and is left out of new values."`
	Dismissed dismissedCommand `cmd:"" help:"List the dismissed values."`
}

type domainFlags struct {
	kbFlag
	Domain string `required:"" help:"The domain."`
}

type placeFlags struct {
	domainFlags
	revisionFlags
}

func (f placeFlags) place() catalog.Place {
	return catalog.Place{KnowledgeBase: f.KB, Domain: f.Domain, Revision: f.revision()}
}

// valueType is a kb.Type, by its name or its number.
type valueType kb.Type

func (t *valueType) UnmarshalText(text []byte) error {
	if kind, isType := kb.ParseType(string(text)); isType {
		*t = valueType(kind)
		return nil
	}
	return usageError(fmt.Sprintf("%q is not a type: use correct, error or invalid, or 0, 1 or 2", text))
}

type showCommand struct {
	Value string `arg:"" help:"The value, in any case."`
	placeFlags
}

func (c *showCommand) Run(ctx context.Context, a *app) error {
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		value, synonyms, err := store.ShowValue(ctx, c.place(), c.Value)
		if err != nil {
			return err
		}
		shown := struct {
			listedValue
			Synonyms []string `json:"synonyms"`
		}{listed(value), []string{}}
		for _, synonym := range synonyms {
			shown.Synonyms = append(shown.Synonyms, synonym.Text)
		}
		return report(a, shown, func(p page) {
			p.line("%s", describeValue(&value))
			for _, synonym := range synonyms {
				p.line("  %s", describeValue(&synonym))
			}
		})
	})
}

// listedValue always says whether it is pinned.
type listedValue struct {
	Text      string  `json:"value"`
	Type      kb.Type `json:"type"`
	CorrectTo *string `json:"correctTo"`
	Pinned    bool    `json:"pinned"`
}

func listed(v kb.Value) listedValue {
	shown := listedValue{Text: v.Text, Type: v.Type, Pinned: v.Pinned}
	if v.CorrectTo != "" {
		shown.CorrectTo = &v.CorrectTo
	}
	return shown
}

type findCommand struct {
	Text string `arg:"" optional:"" help:"What the values start with, in any case."`
	placeFlags
	Anywhere bool       `help:"Find TEXT inside values too, which may read the whole domain."`
	Type     *valueType `placeholder:"T" help:"Only values that are correct, error or invalid. A synonym is invalid."`
	Pinned   bool       `help:"Only pinned values."`
	Limit    int        `placeholder:"N" default:"50" help:"The most values on a page."`
	After    string     `placeholder:"CURSOR" help:"Continue after an earlier page: give that page's next."`
}

func (c *findCommand) Run(ctx context.Context, a *app) error {
	if c.Limit < 1 {
		return usageError("--limit takes a number from 1")
	}
	filter := catalog.ValueFilter{
		Text: c.Text, Anywhere: c.Anywhere, Type: (*kb.Type)(c.Type), Pinned: c.Pinned, After: c.After, Limit: c.Limit,
	}
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		found, err := store.FindValues(ctx, c.place(), filter)
		if err != nil {
			return err
		}
		shown := struct {
			Values []listedValue `json:"values"`
			Next   string        `json:"next"`
		}{[]listedValue{}, found.Next}
		for _, v := range found.Values {
			shown.Values = append(shown.Values, listed(v))
		}
		return report(a, shown, func(p page) { c.describe(p, found) })
	})
}

func (c *findCommand) describe(p page, found catalog.ValuePage) {
	for _, v := range found.Values {
		p.line("%s", describeValue(&v))
	}
	switch {
	case found.Next != "":
		p.line("There are more: add --after=%s", found.Next)
	case len(found.Values) == 0 && c.Text != "" && !c.Anywhere:
		p.line("No such value starts with %q. To look inside values too, add --anywhere.", c.Text)
	case len(found.Values) == 0:
		p.line("There is no such value.")
	}
}
