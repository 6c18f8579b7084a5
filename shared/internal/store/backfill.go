package store

import (
	"context"

	"dqs/shared/internal/text"
)

// indexStoredKeys writes the pages of keys for the values of schema 1.
func (t *Tx) indexStoredKeys(ctx context.Context) error {
	domains, err := t.numbers(ctx, `SELECT id FROM dqs.domains`)
	if err != nil {
		return err
	}
	for _, domain := range domains {
		if err := t.indexDomain(ctx, domain); err != nil {
			return err
		}
	}
	return nil
}

// footprint is the values that one import changed, and the synonyms that it wrote.
type footprint struct {
	changed  []text.ID
	synonyms []link
}

type link struct{ leader, synonym text.ID }

func (t *Tx) indexDomain(ctx context.Context, domain int) error {
	values := text.NewSet()
	footprints := map[int]*footprint{}
	footprintOf := func(number int) *footprint {
		if footprints[number] == nil {
			footprints[number] = &footprint{}
		}
		return footprints[number]
	}
	rows, err := t.query(ctx, `SELECT `+spanColumns+` FROM dqs.domain_values WHERE domain_id = ?`, domain)
	err = visitSpans(rows, err, func(span Span) {
		value := values.Value(values.Add(span.Text))
		writer := footprintOf(span.From)
		writer.changed = append(writer.changed, value)
		if span.CorrectTo != "" {
			writer.synonyms = append(writer.synonyms, link{values.Add(span.CorrectTo), value})
		}
		if span.To != 0 {
			closer := footprintOf(span.To)
			closer.changed = append(closer.changed, value)
		}
	})
	if err != nil {
		return err
	}
	for number, f := range footprints {
		if err := t.indexFootprint(ctx, newIndexer(domain, number), values, f); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) indexFootprint(ctx context.Context, index *indexer, values *text.Set, f *footprint) error {
	flushIfFull := func() error {
		if !index.full() {
			return nil
		}
		return t.insertPages(ctx, index.take())
	}
	values.Sort(f.changed)
	for i, value := range f.changed {
		if closedAndWritten := i > 0 && f.changed[i-1] == value; closedAndWritten {
			continue
		}
		index.addChanged(text.Key(values.Text(value)))
		if err := flushIfFull(); err != nil {
			return err
		}
	}
	for _, l := range f.synonyms {
		index.addSynonym(values.Text(l.leader), text.Key(values.Text(l.synonym)))
		if err := flushIfFull(); err != nil {
			return err
		}
	}
	return t.insertPages(ctx, index.take())
}
