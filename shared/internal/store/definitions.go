package store

import (
	"context"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
)

// Definitions are those that a domain has had, oldest first.
type Definitions []definedFrom

type definedFrom struct {
	from       int
	definition definition.Named
}

// At returns the definition as of an import number.
func (all Definitions) At(number int) (found definition.Named) {
	for _, d := range all {
		if d.from <= number {
			found = d.definition
		}
	}
	return found
}

// Definitions returns a domain's definitions from an import number on.
func (t *Tx) Definitions(ctx context.Context, d Domain, since int) (Definitions, error) {
	type row struct {
		from       int
		name, body string
	}
	rows, err := list(ctx, t, func(r *row) []any { return []any{&r.from, &r.name, &r.body} },
		`SELECT from_import, name, body FROM dqs.definitions WHERE domain_id = ? `+
			`AND (to_import IS NULL OR to_import > ?) ORDER BY from_import`, d.ID, since)
	if err != nil {
		return nil, err
	}
	all := make(Definitions, len(rows))
	for i, r := range rows {
		all[i].from = r.from
		if all[i].definition, err = definition.Decode(r.name, r.body); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// WriteDefinition makes d's definition the draft's, from an entry on.
func (t *Tx) WriteDefinition(ctx context.Context, e ledger.Entry, d Domain) error {
	closed, err := t.exec(ctx, `UPDATE dqs.definitions SET to_import = ? WHERE domain_id = ? AND to_import IS NULL`,
		e.Number, d.ID)
	if err := expect(1, closed, err); err != nil {
		return err
	}
	return t.insertDefinition(ctx, d, e.Number)
}

func (t *Tx) insertDefinition(ctx context.Context, d Domain, from int) error {
	_, err := t.exec(ctx,
		`INSERT INTO dqs.definitions (domain_id, from_import, name_key, name, body) VALUES (?, ?, ?, ?, ?)`,
		d.ID, from, nameKey(d.StoredName()), d.StoredName(), definition.Encode(d.Named))
	return err
}

// UndoDefinition takes back what the draft's latest entry of a domain defined.
func (t *Tx) UndoDefinition(ctx context.Context, e ledger.Entry) error {
	if !e.DefinitionChanged {
		return nil
	}
	deleted, err := t.exec(ctx, `DELETE FROM dqs.definitions WHERE domain_id = ? AND from_import = ?`,
		e.DomainID, e.Number)
	if err := expect(1, deleted, err); err != nil {
		return err
	}
	reopened, err := t.exec(ctx,
		`UPDATE dqs.definitions SET to_import = NULL WHERE domain_id = ? AND to_import = ?`,
		e.DomainID, e.Number)
	return expect(1, reopened, err)
}
