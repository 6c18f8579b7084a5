package snapshot

import (
	"cmp"
	"slices"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
)

// Fit says how a cell matches a value that it does not equal exactly.
type Fit uint8

// The ways of fitting.
const (
	NoFit    Fit = iota
	Plainly      // but for what never counts
	Ignoring     // but for what the definition ignores, and its terms
	Several      // it fits values that lead to different answers
)

// fitting finds values by keys that several may share.
type fitting struct {
	keys   *text.Set             // nil while it is empty
	first  []text.ID             // by key
	others map[text.ID][]text.ID // by key, for the few that are shared
}

func (f *fitting) add(key string, value text.ID) {
	if f.keys == nil {
		f.keys, f.first, f.others = text.NewSet(), make([]text.ID, 1), map[text.ID][]text.ID{}
	}
	at := f.keys.Value(f.keys.Add(key))
	f.first = append(f.first, make([]text.ID, int(f.keys.End())-len(f.first))...)
	if f.first[at] == 0 {
		f.first[at] = value
	} else {
		f.others[at] = append(f.others[at], value)
	}
}

func (f *fitting) appendFound(found []text.ID, key string) []text.ID {
	if f.keys == nil {
		return found
	}
	if at := f.keys.Find(key); at != 0 {
		return append(append(found, f.first[at]), f.others[at]...)
	}
	return found
}

// FindLoosely is for a normalized value that Find has not found.
func (d *Domain) FindLoosely(value string) (Value, Fit) {
	found, fit := d.fitPlainly(value), Plainly
	if len(found) == 0 {
		found, fit = d.fitIgnoring(value), Ignoring
	}
	switch found = d.oneForEachAnswer(found); len(found) {
	case 0:
		return Value{}, NoFit
	case 1:
		return d.values[found[0]], fit
	}
	return Value{}, Several
}

// Fitting returns a value for each answer that a normalized text fits, exactly or loosely, in the order of their texts.
func (d *Domain) Fitting(value string) (values []Value) {
	for _, id := range d.oneForEachAnswer(append(d.fitPlainly(value), d.fitIgnoring(value)...)) {
		values = append(values, d.values[id])
	}
	slices.SortFunc(values, func(a, b Value) int { return cmp.Compare(d.Text(a.Spelling), d.Text(b.Spelling)) })
	return values
}

func (d *Domain) fitPlainly(value string) (found []text.ID) {
	if !fold.IsPlain(value) {
		value = fold.Plain(value)
		if id := d.set.Find(value); id != 0 {
			found = append(found, id)
		}
	}
	return d.plain.appendFound(found, value)
}

func (d *Domain) fitIgnoring(value string) (found []text.ID) {
	if d.loose == nil {
		return nil
	}
	for _, key := range d.keysOf(nil, value) {
		found = d.loose().appendFound(found, key)
	}
	return found
}

// oneForEachAnswer keeps one value for each answer. It chooses by type and text, so that the result does not depend on
// the order of values in the store.
func (d *Domain) oneForEachAnswer(ids []text.ID) []text.ID {
	answer := func(id text.ID) text.ID { return d.Leading(d.values[id]) }
	slices.SortFunc(ids, func(a, b text.ID) int {
		return cmp.Or(cmp.Compare(answer(a), answer(b)), cmp.Compare(d.values[a].Type, d.values[b].Type),
			cmp.Compare(d.Spelling(a), d.Spelling(b)))
	})
	return slices.CompactFunc(ids, func(a, b text.ID) bool { return answer(a) == answer(b) })
}

// WithTerms returns a value with its terms replaced, or as it is if that would make it too long.
func (d *Domain) WithTerms(value string) string {
	replaced, _ := d.Terms.Replace(value)
	return replaced
}

func (d *Domain) keysOf(keys []string, value string) []string {
	return d.ignored.AppendKeys(keys, d.WithTerms(value))
}

func (d *Domain) buildLoose() *fitting {
	var loose fitting
	var keys []string
	for id, v := range d.values {
		if !v.Exists() {
			continue
		}
		keys = d.keysOf(keys[:0], d.Text(v.Spelling))
		for _, key := range keys {
			loose.add(key, text.ID(id))
		}
	}
	return &loose
}

// termsOf builds the terms of the domains. If several have the same synonym, the first decides what it stands for.
func termsOf(domains []*Domain) *fold.Terms {
	if len(domains) == 0 {
		return nil
	}
	terms := fold.NewTerms()
	for _, d := range domains {
		for _, id := range d.usable() {
			terms.Add(d.Spelling(id), d.Text(d.values[id].Leader))
		}
	}
	return terms
}
