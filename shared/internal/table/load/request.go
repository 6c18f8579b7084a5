package load

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// loads is the table of the requests that must not be carried out twice. Every login finds it beside t.
func (t *Table) loads() name { return name{schema: t.name.schema, table: "dqs_loads"} }

func (t *Table) quotedLoads() string { return t.load.dialect.quoted(t.loads()) }

// request is a row of the dqs_loads table.
type request struct {
	fingerprint string
	rows        int
}

// CheckRequestID checks a request id. It accepts "", which means that there is no id.
func CheckRequestID(id string) error {
	if id == "" || isPlainText(id) {
		return nil
	}
	return problem.New(kb.BadSettings, problem.BadRequest,
		"a request id has up to 128 characters, with no line break and no space at either end")
}

// notesRequests is false for a replacement, which is safe to repeat as it is.
func (l *Load) notesRequests() bool { return l.options.RequestID != "" && l.options.Mode != Replace }

// fingerprint leaves the rows out, since the source may have changed before a call is repeated.
func (t *Table) fingerprint() string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q %q", t.load.options.Source, t.header)))
}

func (t *Table) requestKey() []any {
	return []any{sql.Named("id", t.load.options.RequestID), sql.Named("name", t.name.key())}
}

func (t *Table) findRequest(ctx context.Context, q querier) (*request, error) {
	if !t.load.notesRequests() {
		return nil, nil
	}
	if existing, err := t.load.dialect.describe(ctx, q, t.loads()); err != nil || existing == nil {
		return nil, err
	}
	var r request
	err := q.QueryRowContext(ctx, `SELECT fingerprint, row_count FROM `+t.quotedLoads()+`
		WHERE request_id = @id AND table_name = @name`, t.requestKey()...).Scan(&r.fingerprint, &r.rows)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &r, err
}

func (t *Table) checkIsSame(earlier *request) error {
	if earlier.fingerprint == t.fingerprint() {
		return nil
	}
	return problem.New(kb.Conflict, problem.IDReused,
		"the request id %s has already written to the table %s, from another source or with other columns: "+
			"give this call an id of its own", text.Quote(t.load.options.RequestID), t.name)
}

func (t *Table) noteRequest(ctx context.Context, tx *sql.Tx) error {
	if !t.load.notesRequests() {
		return nil
	}
	if err := t.load.makeLoads(ctx, tx, t.loads()); err != nil {
		return err
	}
	// The id is there already if the table was dropped after it was written.
	_, err := tx.ExecContext(ctx, `DELETE FROM `+t.quotedLoads()+`
		WHERE request_id = @id AND table_name = @name`, t.requestKey()...)
	if err != nil {
		return err
	}
	values := append(t.requestKey(), sql.Named("fingerprint", t.fingerprint()), sql.Named("count", t.rows),
		sql.Named("at", time.Now().UTC().Format("2006-01-02T15:04:05")))
	_, err = tx.ExecContext(ctx, `INSERT INTO `+t.quotedLoads()+`
		(request_id, table_name, fingerprint, row_count, loaded_at)
		VALUES (@id, @name, @fingerprint, @count, @at)`, values...)
	return err
}

// makeLoads takes a lock only if the table is missing, so that loads of other tables do not wait for each other.
func (l *Load) makeLoads(ctx context.Context, tx *sql.Tx, loads name) error {
	if existing, err := l.dialect.describe(ctx, tx, loads); err != nil || existing != nil {
		return err
	}
	if err := l.dialect.lock(ctx, tx, loads); err != nil {
		return err
	}
	if existing, err := l.dialect.describe(ctx, tx, loads); err != nil || existing != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, l.dialect.createLoads(loads))
	return err
}
