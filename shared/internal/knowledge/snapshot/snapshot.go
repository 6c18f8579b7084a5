// Package snapshot holds one version of a knowledge base in memory. Nothing in
// it changes once it is loaded, so runs and goroutines can share it.
package snapshot

import (
	"slices"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Snapshot is some domains of one version, and those that they use.
type Snapshot struct {
	KnowledgeBase string
	Version       int              // the published one, if this is the draft
	Policy        definition.Named // the matching policy that was asked for
	// Stored is the knowledge base as the store had it when this was loaded. From S3 it is the zero value.
	Stored  store.KnowledgeBase
	domains []*Domain
}

// Domain returns one of the domains that were loaded, or nil.
func (s *Snapshot) Domain(name string) *Domain {
	if at := slices.IndexFunc(s.domains, func(d *Domain) bool { return kb.SameName(d.Name, name) }); at >= 0 {
		return s.domains[at]
	}
	return nil
}

// Source finds a domain of the version.
type Source func(name string) (Stored, error)

// Stored is a domain whose values are yet to be read.
type Stored struct {
	definition.Named
	ID int
	// Read visits its values, and returns the dismissed ones.
	Read func(visit func(kb.Value)) (dismissed []string, err error)
}

// With returns a Snapshot that has those domains too. It reads only what s lacks.
func (s *Snapshot) With(source Source, names ...string) (*Snapshot, error) {
	more := &Snapshot{KnowledgeBase: s.KnowledgeBase, Version: s.Version, domains: slices.Clone(s.domains)}
	_, err := more.need(source, names)
	return more, err
}

// need loads the named domains that s lacks. The recursion ends, because stored definitions never form a cycle.
func (s *Snapshot) need(source Source, names []string) (domains []*Domain, err error) {
	for _, name := range names {
		d := s.Domain(name)
		if d == nil {
			if d, err = s.read(source, name); err != nil {
				return nil, err
			}
			s.domains = append(s.domains, d)
		}
		domains = append(domains, d)
	}
	return domains, nil
}

func (s *Snapshot) read(source Source, name string) (*Domain, error) {
	stored, err := source(name)
	if err != nil {
		return nil, err
	}
	terms, err := s.need(source, stored.Definition.Terms)
	if err != nil {
		return nil, err
	}
	fields, err := s.need(source, stored.Definition.Fields)
	if err != nil {
		return nil, err
	}
	d := newDomain(stored.Named, termsOf(terms))
	d.ID = stored.ID
	visit := d.add
	if len(fields) > 0 {
		d.Composite = newComposite(fields, typed.OptionalFields(d.Definition))
		visit = d.Composite.add
	}
	dismissed, err := stored.Read(visit)
	if d.dismiss(dismissed); d.Composite != nil {
		d.Composite.seal()
	}
	return d, err
}
