package store

import (
	"context"
	"math"
	"slices"
	"strings"

	"dqs/shared/internal/definition"
	"dqs/shared/internal/ledger"
	"dqs/shared/kb"
)

// Draft is the import number that stands for everything imported so far.
const Draft = math.MaxInt32

// Domain is a list of values, as of some import number. Every domain exists at
// every number, if only empty and with its bare definition.
type Domain struct {
	ID         int
	Name       string
	Definition kb.Definition
	Size       int
}

type domainRow struct {
	Domain
	body string
}

func (r *domainRow) fields() []any { return []any{&r.ID, &r.Name, &r.body, &r.Size} }

// selectDomains takes the import number three times, and then the knowledge base.
var selectDomains = `SELECT d.id, f.name, f.body,
		COALESCE((SELECT domain_size FROM dqs.imports WHERE number =
			(SELECT MAX(number) FROM dqs.imports WHERE domain_id = d.id AND number <= ? AND ` + stateIn(ledger.InForce) + `)), 0)
	FROM dqs.domains d JOIN dqs.definitions f ON f.domain_id = d.id
	WHERE ` + validAt + ` AND d.kb_id = ?`

func (t *Tx) domainRows(ctx context.Context, query string, args ...any) ([]domainRow, error) {
	rows, err := list(ctx, t, (*domainRow).fields, query, args...)
	slices.SortFunc(rows, func(a, b domainRow) int { return strings.Compare(nameKey(a.Name), nameKey(b.Name)) })
	return rows, err
}

func (r domainRow) decode() (Domain, error) {
	var err error
	r.Definition, err = definition.Decode(r.Name, r.body)
	return r.Domain, err
}

// Domains returns a knowledge base's domains, by name.
func (t *Tx) Domains(ctx context.Context, k KnowledgeBase, at int) ([]Domain, error) {
	rows, err := t.domainRows(ctx, selectDomains, at, at, at, k.ID)
	if err != nil {
		return nil, err
	}
	domains := make([]Domain, len(rows))
	for i, row := range rows {
		if domains[i], err = row.decode(); err != nil {
			return nil, err
		}
	}
	return domains, nil
}

// FindDomain returns the zero value if there is none of that name.
func (t *Tx) FindDomain(ctx context.Context, k KnowledgeBase, name string, at int) (Domain, error) {
	rows, err := t.domainRows(ctx, selectDomains+` AND f.name_key = ?`, at, at, at, k.ID, nameKey(name))
	if err != nil || len(rows) == 0 {
		return Domain{}, err
	}
	return rows[0].decode()
}

// Domain is FindDomain, with a Problem if there is none.
func (t *Tx) Domain(ctx context.Context, k KnowledgeBase, name string, at int) (Domain, error) {
	found, err := t.FindDomain(ctx, k, name, at)
	if err != nil || found.ID != 0 {
		return found, err
	}
	return found, t.NoSuchDomain(ctx, k, name, nil)
}

// NoSuchDomain returns a NotFound Problem that lists the names there are, and
// those in alsoKnown.
func (t *Tx) NoSuchDomain(ctx context.Context, k KnowledgeBase, name string, alsoKnown []string) error {
	rows, err := t.domainRows(ctx, selectDomains, Draft, Draft, Draft, k.ID)
	if err != nil {
		return err
	}
	var names []string
	for _, row := range rows {
		names = append(names, row.Name)
	}
	for _, known := range alsoKnown {
		isKnown := func(other string) bool { return kb.SameName(other, known) }
		if !isKnown(name) && !slices.ContainsFunc(names, isKnown) {
			names = append(names, known)
		}
	}
	return noSuch("domain", name, names)
}

// CreateDomain stores an empty domain with its bare definition.
func (t *Tx) CreateDomain(ctx context.Context, k KnowledgeBase, name string, dataType kb.DataType) (Domain, error) {
	id, err := t.insert(ctx, "dqs.domains", "id", "kb_id, name_key, name", k.ID, nameKey(name), name)
	if err != nil {
		return Domain{}, err
	}
	d := Domain{ID: id, Name: name, Definition: definition.Bare(dataType)}
	return d, t.insertDefinition(ctx, d, 0)
}
