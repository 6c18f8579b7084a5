package steward

import (
	"cmp"
	"context"
	"strings"
	"unicode"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Settings are a domain's definition, together with what the settings file says about it.
type Settings struct {
	Stored kb.Definition
	// Configured is Stored as the next import would leave it.
	Configured kb.Definition
	// Fixed has the keys that the settings file sets.
	// A person cannot change them, since an import would set them again.
	Fixed       map[string]bool
	Fingerprint string // of Stored
}

// IsApplied reports whether the domain already has all that the settings file gives it.
func (s Settings) IsApplied() bool {
	return definition.Equal(definition.Named{Definition: s.Stored}, definition.Named{Definition: s.Configured})
}

// Settings reads the settings file anew.
func (s Steward) Settings(ctx context.Context, base Base, domain Domain) (Settings, error) {
	config, err := s.Config(ctx, base.Name)
	if err != nil {
		return Settings{}, err
	}
	patch, err := definition.PatchOf(config.For(domain.Name))
	return Settings{
		Stored:      domain.Definition,
		Configured:  patch.Apply(definition.Named{Definition: domain.Definition}).Definition,
		Fixed:       patch.Keys(),
		Fingerprint: fingerprint(domain.Definition),
	}, err
}

// Redefinition is a request to change a domain's definition.
type Redefinition struct {
	Domain Domain
	Seen   string // the Fingerprint of the Settings that the person has seen
	Wanted kb.Definition
}

// Redefine leaves alone the keys that the settings file sets. New rules remove no value.
func (s Steward) Redefine(ctx context.Context, base Base, request Redefinition) (Saved, error) {
	now, err := s.Settings(ctx, base, request.Domain)
	if err != nil {
		return Saved{}, err
	}
	wanted := &request.Wanted
	wanted.Rules.Pattern = tidyPattern(wanted.Rules.Pattern, now.Stored.Rules.Pattern)
	wanted.Rules.NotPattern = tidyPattern(wanted.Rules.NotPattern, now.Stored.Rules.NotPattern)
	now.keepFixed(wanted)
	if err := checkBounds(*wanted, now.Stored.Rules); err != nil {
		return Saved{}, err
	}
	return s.redefine(ctx, base, request)
}

// checkBounds refuses a comma in a number, which a settings file takes for a thousands separator.
// A person may not mean that.
func checkBounds(wanted kb.Definition, stored kb.Rules) error {
	for _, bound := range []struct {
		field       string
		now, before kb.Bound
	}{{"min", wanted.Rules.Min, stored.Min}, {"max", wanted.Rules.Max, stored.Max}} {
		if wanted.DataType != kb.Date && bound.now != bound.before && strings.Contains(string(bound.now), ",") {
			return problem.About(bound.field, problem.New(kb.BadSettings, problem.BadRules,
				"write %s without a comma, and with a point before any decimals", text.Quote(string(bound.now))))
		}
	}
	return nil
}

// ApplySettings gives a domain what the settings file has for it, without waiting for an import.
func (s Steward) ApplySettings(ctx context.Context, base Base, domain Domain, seen string) (Saved, error) {
	now, err := s.Settings(ctx, base, domain)
	if err != nil {
		return Saved{}, err
	}
	return s.redefine(ctx, base, Redefinition{Domain: domain, Seen: seen, Wanted: now.Configured})
}

var errSettingsChanged = problem.New(kb.Conflict, problem.DefinitionChanged,
	"someone else has changed these settings meanwhile, so nothing was done%s", problem.ReadAgain)

func (s Steward) redefine(ctx context.Context, base Base, request Redefinition) (Saved, error) {
	w := s.Write(base.Name, extra.Curation{Approve: func(plan extra.Plan) error {
		if now := plan.Changes[0].Domain; now.ID != request.Domain.ID || fingerprint(now.Definition) != request.Seen {
			return errSettingsChanged
		}
		return nil
	}})
	config := kb.Config{Domains: map[string]kb.Settings{request.Domain.Name: settingsFor(request.Wanted)}}
	return saved(s.Catalog.Define(ctx, w, source, config))
}

// settingsFor names every key, and so clears those that the definition leaves empty.
func settingsFor(d kb.Definition) kb.Settings {
	s := kb.Settings{
		Create:     new(false),
		DataType:   d.DataType,
		Rules:      new(d.Rules.Whole()),
		Ignore:     kb.Words{},
		Terms:      append(kb.Words{}, d.Terms...),
		OutputCase: cmp.Or(d.OutputCase, kb.AsItCame),
		Fields:     d.Fields,
		Rewrite:    append([]kb.Rewrite{}, d.Rewrite...),
		Open:       &d.Open,
		Optional:   append(kb.Words{}, d.Optional...),
	}
	for _, difference := range d.Ignore {
		s.Ignore = append(s.Ignore, string(difference))
	}
	return s
}

func (s Settings) keepFixed(d *kb.Definition) {
	stored := s.Stored
	for key, keep := range map[string]func(){
		"data_type":   func() { d.DataType = stored.DataType },
		"min_length":  func() { d.Rules.MinLength = stored.Rules.MinLength },
		"max_length":  func() { d.Rules.MaxLength = stored.Rules.MaxLength },
		"pattern":     func() { d.Rules.Pattern = stored.Rules.Pattern },
		"not_pattern": func() { d.Rules.NotPattern = stored.Rules.NotPattern },
		"required":    func() { d.Rules.Required = stored.Rules.Required },
		"min":         func() { d.Rules.Min = stored.Rules.Min },
		"max":         func() { d.Rules.Max = stored.Rules.Max },
		"ignore":      func() { d.Ignore = stored.Ignore },
		"terms":       func() { d.Terms = stored.Terms },
		"output_case": func() { d.OutputCase = stored.OutputCase },
		"rewrite":     func() { d.Rewrite = stored.Rewrite },
		"open":        func() { d.Open = stored.Open },
		"optional":    func() { d.Optional = stored.Optional },
	} {
		if s.Fixed[key] {
			keep()
		}
	}
}

// tidyPattern takes off the white space that comes along when a pattern is pasted. No value starts or ends with any.
func tidyPattern(typed, stored string) string {
	if typed == stored {
		return stored
	}
	typed = strings.TrimLeftFunc(typed, unicode.IsSpace)
	trimmed := strings.TrimRightFunc(typed, unicode.IsSpace)
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if isEscaped := backslashes%2 == 1; isEscaped {
		return typed
	}
	return trimmed
}
