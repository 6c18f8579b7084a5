package draft

import (
	"context"

	"dqs/shared/internal/store"
)

// Rejudge puts every draft that schema 1 left under today's rules. It is a part
// of the upgrade, which keeps all writers out.
func Rejudge(ctx context.Context, t *store.Tx) error {
	bases, err := t.KnowledgeBases(ctx)
	if err != nil {
		return err
	}
	for _, base := range bases {
		d, err := begin(ctx, t, Operation{KnowledgeBase: base.Name})
		if err != nil {
			return err
		}
		if err := d.rejudge(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (d *Draft) rejudge(ctx context.Context) error {
	domains, err := d.tx.Domains(ctx, d.base, store.Draft)
	if err != nil {
		return err
	}
	next := d.entries.Rejudged()
	for _, domain := range domains {
		entries := next.Of(domain.ID)
		if len(entries) == 0 {
			continue
		}
		x := examiner{tx: d.tx, domain: domain, base: d.base}
		findings, err := x.examineAll(ctx, entries.Holds())
		if err != nil {
			return err
		}
		next = next.Lifted(entries[len(entries)-1], findings)
	}
	return d.become(ctx, next)
}
