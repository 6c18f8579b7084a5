package store

import (
	"context"
	"database/sql"
	"iter"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// A value's row is valid from the import that wrote it until the one that closed it.
const (
	// typeAndPin is one column, since each costs a scan a tenth of its time.
	typeAndPin   = `CASE WHEN pinned IS NULL THEN type ELSE type + 4 END`
	pinBit       = 4
	selectValues = `SELECT value, ` + typeAndPin + `, correct_to FROM dqs.domain_values`
	spanColumns  = `value, ` + typeAndPin + `, correct_to, from_import, to_import`
	validAt      = `from_import <= ? AND (to_import IS NULL OR to_import > ?)`
)

func storedValue(value string, typeAndPin int64, correctTo sql.NullString) kb.Value {
	return kb.Value{
		Text: value, Type: kb.Type(typeAndPin &^ pinBit), CorrectTo: correctTo.String, Pinned: typeAndPin&pinBit != 0,
	}
}

// WorthSeeking reports whether looking up that many values costs less than a
// scan of the domain.
func (d Domain) WorthSeeking(values int) bool {
	const scansPerSeek = 4 // about how many rows a scan reads in the time of one seek
	return values*scansPerSeek <= d.Size
}

func (t *Tx) visitValues(ctx context.Context, visit func(kb.Value), query string, args ...any) error {
	rows, err := t.query(ctx, query, args...)
	if err != nil {
		return err
	}
	var value string
	var kind int64
	var correctTo sql.NullString
	return each(rows, func(rows *sql.Rows) error {
		if err := rows.Scan(&value, &kind, &correctTo); err != nil {
			return err
		}
		visit(storedValue(value, kind, correctTo))
		return nil
	})
}

// Scan visits a domain's values as of an import number, in no particular order.
func (t *Tx) Scan(ctx context.Context, d Domain, at int, visit func(kb.Value)) error {
	return t.visitValues(ctx, visit, selectValues+` WHERE domain_id = ? AND `+validAt, d.ID, at, at)
}

// Lookup visits those of the values that exist as of an import number, through
// the index. No two of them may be the same value.
func (t *Tx) Lookup(ctx context.Context, d Domain, at int, values iter.Seq[string], visit func(kb.Value)) error {
	return t.seek(ctx, d, values, at, func(span Span) {
		if span.validAt(at) {
			visit(span.Value)
		}
	})
}

// Span is one state of a value, and the imports that began and ended it.
type Span struct {
	kb.Value
	From, To int // To is 0 while it lasts
}

func (s Span) validAt(number int) bool { return s.From <= number && (s.To == 0 || s.To > number) }

func visitSpans(rows *sql.Rows, err error, visit func(Span)) error {
	if err != nil {
		return faulted(err)
	}
	var value string
	var kind, from int64
	var correctTo sql.NullString
	var to sql.NullInt64
	return each(rows, func(rows *sql.Rows) error {
		if err := rows.Scan(&value, &kind, &correctTo, &from, &to); err != nil {
			return err
		}
		visit(Span{
			Value: storedValue(value, kind, correctTo),
			From:  int(from),
			To:    int(to.Int64),
		})
		return nil
	})
}

// Life is the states that a value has had, in no particular order.
type Life []Span

// At returns the value as of an import number. Its Text is empty if it did not exist.
func (l Life) At(number int) kb.Value {
	for _, span := range l {
		if span.validAt(number) {
			return span.Value
		}
	}
	return kb.Value{}
}

// Life returns every state that one value has had.
func (t *Tx) Life(ctx context.Context, d Domain, value string) (life Life, err error) {
	if text.Check(value) != nil {
		return nil, nil
	}
	rows, err := t.query(ctx, `SELECT `+spanColumns+` FROM dqs.domain_values WHERE domain_id = ? AND value_key = ?`,
		d.ID, text.Key(Storable(value)))
	err = visitSpans(rows, err, func(span Span) { life = append(life, span) })
	return life, err
}

// Lives returns, by key, what the values have been from an import number on.
// No two of them may be the same value.
func (t *Tx) Lives(ctx context.Context, d Domain, values iter.Seq[string], since int) (map[string]Life, error) {
	lives := map[string]Life{}
	return lives, t.seek(ctx, d, values, since, func(span Span) {
		key := text.Key(span.Text)
		lives[key] = append(lives[key], span)
	})
}

// seek visits the values' spans that are valid at since or later.
func (t *Tx) seek(ctx context.Context, d Domain, values iter.Seq[string], since int, visit func(Span)) error {
	var keys []string
	flush := func() error {
		if len(keys) == 0 {
			return nil
		}
		rows, err := t.dialect.spansQuery(ctx, t, d.ID, keys, since)
		keys = keys[:0]
		return visitSpans(rows, err, visit)
	}
	for value := range values {
		keys = append(keys, text.Key(value))
		if len(keys) < batchSize {
			continue
		}
		if err := flush(); err != nil {
			return err
		}
	}
	return flush()
}
