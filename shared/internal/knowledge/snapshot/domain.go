package snapshot

import (
	"sync"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/kb"
)

// Domain is one domain's definition and values.
type Domain struct {
	ID         int // in the store; 0 if it was read from S3
	Name       string
	Definition kb.Definition
	Terms      *fold.Terms // nil if it has none
	Composite  *Composite  // nil unless it is one, and then it has no other values

	set    *text.Set
	values []Value
	// respaced finds values whose own inner spacing is unusual, by their key
	// with single spaces. It holds 0 where two of them differ in nothing else.
	respaced map[string]text.ID
	// plain indexes only the values that fold.Plain changes by more than case.
	plain   fitting
	ignored fold.Ignored

	dismissed     []string
	dismissedKeys map[string]bool

	// These are built when they are first needed.
	loose    func() *fitting // nil if the definition ignores nothing, and has no terms
	list     func() *similar.List
	unwanted func() *similar.List
}

// Value is a stored value. The zero Value is one that the domain does not have.
type Value struct {
	Spelling text.ID
	Leader   text.ID // 0 unless it is a synonym
	Type     kb.Type
}

// Exists reports whether the domain has the value.
func (v Value) Exists() bool { return v.Spelling != 0 }

func newDomain(named definition.Named, terms *fold.Terms) *Domain {
	d := &Domain{
		Name:       named.Name,
		Definition: named.Definition,
		Terms:      terms,
		set:        text.NewSet(),
		values:     make([]Value, 1),
		respaced:   map[string]text.ID{},
		ignored:    fold.IgnoredBy(named.Definition),
	}
	d.list, d.unwanted = sync.OnceValue(d.buildList), sync.OnceValue(d.buildUnwanted)
	if d.Definition.DataType != kb.String {
		d.Terms, d.ignored = nil, fold.Ignored{}
	}
	if d.Terms != nil || d.ignored != (fold.Ignored{}) {
		d.loose = sync.OnceValue(d.buildLoose)
	}
	return d
}

// NoDomain returns an empty text domain.
func NoDomain() *Domain {
	return newDomain(definition.Named{Definition: definition.Bare(kb.String)}, nil)
}

func (d *Domain) add(v kb.Value) {
	value := Value{Spelling: d.set.Add(v.Text), Type: v.Type}
	if v.CorrectTo != "" {
		value.Leader = d.set.Add(v.CorrectTo)
	}
	id := d.set.Value(value.Spelling)
	d.values = append(d.values, make([]Value, int(d.set.End())-len(d.values))...)
	d.values[id] = value
	if fold.IsPlain(v.Text) {
		return
	}
	if plain := fold.Plain(v.Text); plain != text.Key(v.Text) {
		d.plain.add(plain, id)
	}
	if spaced := fold.SingleSpaced(v.Text); spaced != v.Text {
		if _, taken := d.respaced[text.Key(spaced)]; taken {
			id = 0
		}
		d.respaced[text.Key(spaced)] = id
	}
}

// Len returns the number of values.
func (d *Domain) Len() int {
	if d.Composite != nil {
		return d.Composite.Len()
	}
	return d.set.Len()
}

// Text returns a Value's Spelling or Leader.
func (d *Domain) Text(id text.ID) string { return d.set.Text(id) }

// Find looks a normalized value up, whatever its case and inner spacing.
func (d *Domain) Find(value string) Value {
	id := d.set.Find(value)
	if id != 0 {
		return d.values[id]
	}
	spaced := fold.SingleSpaced(value)
	if spaced != value {
		id = d.set.Find(spaced)
	}
	if id == 0 && len(d.respaced) > 0 {
		id = d.respaced[text.Key(spaced)]
	}
	return d.values[id]
}

// Leading returns the value that a Correct value or a synonym stands for, and 0 for any other.
func (d *Domain) Leading(v Value) text.ID {
	switch {
	case v.Leader != 0:
		return d.set.Value(v.Leader)
	case v.Exists() && v.Type == kb.Correct:
		return d.set.Value(v.Spelling)
	}
	return 0
}

// Spelling returns the text of a value that Leading has returned.
func (d *Domain) Spelling(leading text.ID) string { return d.Text(d.values[leading].Spelling) }

// LeadsToBlank reports whether a value is text.Null, or a synonym of it.
func (d *Domain) LeadsToBlank(v Value) bool {
	leading := d.Leading(v)
	return leading != 0 && text.IsNull(d.Text(leading))
}

// usable returns the Correct values and synonyms in key order, so that every store gives the same answers.
func (d *Domain) usable() (ids []text.ID) {
	for id, v := range d.values {
		if d.Leading(v) != 0 {
			ids = append(ids, text.ID(id))
		}
	}
	d.set.Sort(ids)
	return ids
}
