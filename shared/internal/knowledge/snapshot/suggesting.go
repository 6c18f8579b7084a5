package snapshot

import (
	"slices"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/text"
)

// NewSuggester searches among the Correct values and synonyms that lead to a value, with the terms
// replaced. Its labels are what Leading returns.
func (d *Domain) NewSuggester() *similar.Suggester { return d.list().NewSuggester() }

// NewUnwantedSuggester searches among the values that are never suggested: the Error, Invalid and dismissed ones,
// and those that lead to a blank.
func (d *Domain) NewUnwantedSuggester() *similar.Suggester { return d.unwanted().NewSuggester() }

func (d *Domain) buildList() *similar.List {
	list := similar.NewList()
	for _, id := range d.usable() {
		if v := d.values[id]; !d.LeadsToBlank(v) {
			list.Add(d.WithTerms(d.Spelling(id)), uint32(d.Leading(v)))
		}
	}
	list.Seal(1)
	return list
}

func (d *Domain) buildUnwanted() *similar.List {
	unwanted := slices.Clone(d.dismissed)
	for id, v := range d.values {
		if v.Exists() && (d.Leading(v) == 0 || d.LeadsToBlank(v)) {
			unwanted = append(unwanted, d.Spelling(text.ID(id)))
		}
	}
	slices.Sort(unwanted)
	list := similar.NewList()
	for _, value := range unwanted {
		list.Add(d.WithTerms(value), 1)
	}
	list.Seal(1)
	return list
}

func (d *Domain) dismiss(values []string) {
	d.dismissed, d.dismissedKeys = values, map[string]bool{}
	for _, value := range values {
		for _, key := range d.keysOf(nil, value) {
			d.dismissedKeys[key] = true
		}
	}
}

// IsDismissed reports whether an unknown value is to get no suggestion. What the domain ignores is ignored here too.
func (d *Domain) IsDismissed(value string) bool {
	return len(d.dismissed) > 0 && slices.ContainsFunc(d.keysOf(nil, value), func(key string) bool {
		return d.dismissedKeys[key]
	})
}

// HasDismissed reports whether the domain has any dismissed value.
func (d *Domain) HasDismissed() bool { return len(d.dismissed) > 0 }
