package snapshot

import (
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
)

// Fit says how a cell fits a value that it is not exactly.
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
	keys   *text.Set // nil while it is empty
	values []text.ID // by key
}

// several stands for values that lead to different answers.
const several = ^text.ID(0)

func (f *fitting) add(d *Domain, key string, value text.ID) {
	if f.keys == nil {
		f.keys, f.values = text.NewSet(), make([]text.ID, 1)
	}
	at := f.keys.Value(f.keys.Add(key))
	f.values = append(f.values, make([]text.ID, int(f.keys.End())-len(f.values))...)
	f.values[at] = d.either(f.values[at], value)
}

func (f *fitting) find(key string) text.ID {
	if f.keys == nil {
		return 0
	}
	return f.values[f.keys.Find(key)]
}

// either returns one of two values if they lead to the same answer. 0 is no value.
func (d *Domain) either(a, b text.ID) text.ID {
	switch {
	case a == 0 || b == 0:
		return max(a, b)
	case a == several || b == several || d.Leading(d.values[a]) != d.Leading(d.values[b]):
		return several
	case d.values[a].Type > d.values[b].Type: // so that the store's order cannot show
		return b
	}
	return a
}

// FindLoosely is for a normalized value that Find has not found.
func (d *Domain) FindLoosely(value string) (Value, Fit) {
	var found text.ID
	fit := Plainly
	if !fold.IsPlain(value) {
		plain := fold.Plain(value)
		found = d.either(d.set.Find(plain), d.plain.find(plain))
	} else if d.plain.keys != nil {
		found = d.plain.find(value)
	}
	if found == 0 && d.loose != nil {
		fit = Ignoring
		for _, key := range d.keysOf(nil, value) {
			found = d.either(found, d.loose().find(key))
		}
	}
	switch found {
	case 0:
		return Value{}, NoFit
	case several:
		return Value{}, Several
	}
	return d.values[found], fit
}

func (d *Domain) keysOf(keys []string, value string) []string {
	return d.ignored.AppendKeys(keys, d.Terms.Replace(value))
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
			loose.add(d, key, text.ID(id))
		}
	}
	return &loose
}

// termsOf lets the first domain that has a synonym say what it stands for.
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
