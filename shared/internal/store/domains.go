package store

import (
	"context"
	"math"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Draft is the import number that stands for everything imported so far.
const Draft = math.MaxInt32

// Domain is a list of values, as of some import number. A domain has a
// definition at every number: before its first entry, a bare or an absent one.
type Domain struct {
	definition.Named
	ID   int
	Size int
}

type domainRow struct {
	Domain
	body string
}

func (r *domainRow) fields() []any { return []any{&r.ID, &r.Name, &r.body, &r.Size} }

// selectDomains takes the import number three times, and then the knowledge base.
var selectDomains = `SELECT d.id, f.name, f.body,
		COALESCE((SELECT domain_size FROM dqs.imports WHERE number =
			(SELECT MAX(number) FROM dqs.imports WHERE domain_id = d.id AND number <= ? AND ` +
	stateIn(ledger.InForce) + `)), 0)
	FROM dqs.domains d JOIN dqs.definitions f ON f.domain_id = d.id
	WHERE ` + validAt + ` AND d.kb_id = ?`

func (t *Tx) domainRows(ctx context.Context, query string, args ...any) ([]domainRow, error) {
	rows, err := list(ctx, t, (*domainRow).fields, query, args...)
	slices.SortFunc(rows, func(a, b domainRow) int { return strings.Compare(nameKey(a.Name), nameKey(b.Name)) })
	return rows, err
}

func (r domainRow) decode() (Domain, error) {
	var err error
	r.Named, err = definition.Decode(r.Name, r.body)
	return r.Domain, err
}

func (t *Tx) domains(ctx context.Context, query string, args ...any) ([]Domain, error) {
	rows, err := t.domainRows(ctx, query, args...)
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

func isAbsent(d Domain) bool { return d.Absent }

func isPolicy(d Domain) bool { return d.Kind == definition.PolicyKind }

// AllDomains returns a knowledge base's domains and matching policies by name, the absent ones too.
func (t *Tx) AllDomains(ctx context.Context, k KnowledgeBase, at int) ([]Domain, error) {
	return t.domains(ctx, selectDomains, at, at, at, k.ID)
}

// Defined is like AllDomains, but leaves out the absent domains and policies.
func (t *Tx) Defined(ctx context.Context, k KnowledgeBase, at int) ([]Domain, error) {
	all, err := t.AllDomains(ctx, k, at)
	return slices.DeleteFunc(all, isAbsent), err
}

// Domains is like Defined, but leaves out the matching policies.
func (t *Tx) Domains(ctx context.Context, k KnowledgeBase, at int) ([]Domain, error) {
	all, err := t.Defined(ctx, k, at)
	return slices.DeleteFunc(all, isPolicy), err
}

// DomainsMadeBy returns those of Domains whose first entry is no later than made,
// and is not waiting. The others are empty as of at.
func (t *Tx) DomainsMadeBy(ctx context.Context, k KnowledgeBase, at, made int) ([]Domain, error) {
	ids, err := t.numbers(ctx, `SELECT domain_id FROM dqs.imports WHERE number <= ? AND NOT `+stateIn(ledger.Waiting)+`
		AND number IN (SELECT MIN(f.number) FROM dqs.imports f WHERE f.kb_key = ? GROUP BY f.domain_id)`,
		made, nameKey(k.Name))
	if err != nil {
		return nil, err
	}
	all, err := t.Domains(ctx, k, at)
	return slices.DeleteFunc(all, func(d Domain) bool { return !slices.Contains(ids, d.ID) }), err
}

// FindDomain returns the zero value if there is none of that name.
func (t *Tx) FindDomain(ctx context.Context, k KnowledgeBase, name string, at int) (Domain, error) {
	found, err := t.domains(ctx, selectDomains+` AND f.name_key = ?`, at, at, at, k.ID, ledgerKey(name))
	if found = slices.DeleteFunc(slices.DeleteFunc(found, isAbsent), isPolicy); len(found) == 0 {
		return Domain{}, err
	}
	return found[0], err
}

// FormerDomain returns the draft's state of the domain that had that name last,
// or the zero value if none ever has.
func (t *Tx) FormerDomain(ctx context.Context, k KnowledgeBase, name string) (Domain, error) {
	ids, err := t.numbers(ctx, `SELECT d.id FROM dqs.domains d JOIN dqs.definitions f ON f.domain_id = d.id
		WHERE d.kb_id = ? AND f.name_key = ? ORDER BY f.from_import DESC, d.id`, k.ID, ledgerKey(name))
	if len(ids) == 0 {
		return Domain{}, err
	}
	found, err := t.DomainAt(ctx, k, ids[0], Draft)
	if err != nil || isPolicy(found) {
		return Domain{}, err
	}
	return found, nil
}

// DomainAt returns the domain of that id as of an import number, at which it may be absent.
func (t *Tx) DomainAt(ctx context.Context, k KnowledgeBase, id, at int) (Domain, error) {
	found, err := t.domains(ctx, selectDomains+` AND d.id = ?`, at, at, at, k.ID, id)
	if err := expect(1, int64(len(found)), err); err != nil {
		return Domain{}, err
	}
	return found[0], nil
}

// Domain is FindDomain, with a Problem if there is none.
func (t *Tx) Domain(ctx context.Context, k KnowledgeBase, name string, at int) (Domain, error) {
	found, err := t.FindDomain(ctx, k, name, at)
	if err != nil || found.ID != 0 {
		return found, err
	}
	former, err := t.FormerDomain(ctx, k, name)
	if err != nil {
		return found, err
	}
	if former.ID == 0 {
		return found, t.NoSuchDomain(ctx, k, name, at, nil)
	}
	definitions, err := t.Definitions(ctx, former, at)
	if err != nil {
		return found, err
	}
	if then := definitions.At(at); !then.Absent {
		return found, problem.New(kb.NotFound, problem.DomainRenamed,
			"there is no domain %s in this version, where it is called %s: use that name", text.Quote(name),
			text.Quote(then.Name))
	}
	return found, t.NoSuchDomain(ctx, k, name, at, nil)
}

// NoSuchDomain returns a NotFound Problem that lists the names there are, and
// those in alsoKnown.
func (t *Tx) NoSuchDomain(ctx context.Context, k KnowledgeBase, name string, at int, alsoKnown []string) error {
	rows, err := t.Domains(ctx, k, at)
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
	return noSuch(problem.NoSuchDomain, "domain", name, names)
}

// CreateDomain stores an empty domain, which has the definition first from import number 0 on.
func (t *Tx) CreateDomain(ctx context.Context, k KnowledgeBase, first definition.Named) (Domain, error) {
	// Schema 1 made name_key unique. A name can now pass from one domain to another, so the column
	// gets a unique value that cannot be a name.
	id, err := t.insert(ctx, "dqs.domains", "id", "kb_id, name_key, name", k.ID, "/"+ledger.NewID(), first.StoredName())
	if err != nil {
		return Domain{}, err
	}
	d := Domain{ID: id, Named: first}
	return d, t.insertDefinition(ctx, d, 0)
}

// ShowDraftName makes the name that the view shows for a domain the draft's.
func (t *Tx) ShowDraftName(ctx context.Context, domainID int) error {
	updated, err := t.exec(ctx, `UPDATE dqs.domains
		SET name = (SELECT f.name FROM dqs.definitions f WHERE f.domain_id = ? AND f.to_import IS NULL) WHERE id = ?`,
		domainID, domainID)
	return expect(1, updated, err)
}
