package load

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/exact"
	"dqs/shared/internal/table/sqltype"
)

// sqliteStager writes only to the connection's temporary database, and so takes no lock on the file.
type sqliteStager struct {
	connection *sql.Conn
	insert     *sql.Stmt
	args       []any // as Exec wants them
}

func (sqlite) stage(ctx context.Context, connection *sql.Conn, t *Table) (stager, error) {
	// The columns have no types, so that nothing is converted on the way.
	_, err := connection.ExecContext(ctx, fmt.Sprintf("CREATE TEMP TABLE %s (%s); BEGIN DEFERRED",
		t.staging, strings.Join(stagedNames(len(t.columns)), ", ")))
	if err != nil {
		return nil, err
	}
	s := &sqliteStager{connection: connection, args: make([]any, len(t.columns))}
	s.insert, err = connection.PrepareContext(ctx,
		fmt.Sprintf("INSERT INTO temp.%s VALUES (?%s)", t.staging, strings.Repeat(", ?", len(t.columns)-1)))
	return s, err
}

func (s *sqliteStager) add(_ context.Context, _ int, values []driver.Value) error {
	for i, value := range values {
		s.args[i] = value
	}
	_, err := s.insert.Exec(s.args...) // with a context, the driver would start a goroutine for each row
	return err
}

func (s *sqliteStager) finish(ctx context.Context) error {
	_, err := s.connection.ExecContext(ctx, "COMMIT")
	return cmp.Or(err, s.insert.Close())
}

// looksNumeric matches the text that SQLite turns into a number, in a column whose affinity is for numbers.
var looksNumeric = regexp.MustCompile(`^[\s\v]*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?[\s\v]*$`)

// converter keeps what a column can hold as it is, and does exactly what SQLite would do with rounding.
func (sqlite) converter(from table.ColumnType, to column) exact.Converter {
	declaration := to.Native.Declaration
	affinity := sqltype.AffinityOf(declaration)
	if to.isStrict && declaration == "ANY" {
		affinity = sqltype.None
	}
	convert := bySQLiteAffinity(from, affinity)
	isFromSQLite := from.Native.System == table.SQLite
	isSameType := isFromSQLite && strings.EqualFold(from.Native.Declaration, declaration)
	return func(cell string, kind table.Kind) (driver.Value, error) {
		if declaration == "BOOLEAN" && !isFromSQLite {
			if truth, err := exact.Boolean(cell); err == nil {
				cell, kind = strconv.FormatBool(truth), table.Boolean
			}
		}
		value, err := convert(cell, kind)
		switch {
		case err != nil || value == nil:
		case isSameType && kind == table.Text && storageClass(value) != "TEXT": // as a UNION can have it
			err = errors.New("is text, and would become a number")
		case to.isStrict && declaration != "ANY" && !strings.HasPrefix(storageClass(value), declaration):
			err = errors.New("is of another type, which a strict table refuses")
		}
		return value, err
	}
}

func storageClass(value driver.Value) string {
	switch value.(type) {
	case int64:
		return "INTEGER"
	case float64:
		return "REAL"
	case string:
		return "TEXT"
	}
	return "BLOB"
}

func bySQLiteAffinity(from table.ColumnType, affinity sqltype.Affinity) exact.Converter {
	wantsNumbers := affinity == sqltype.Numeric || affinity == sqltype.Real
	textIsBytes := from.Base == table.BinaryColumn && from.Native.System != table.SQLite && affinity != sqltype.Text
	return func(cell string, kind table.Kind) (driver.Value, error) {
		if content, isBytes := table.Bytes(cell, kind); isBytes {
			return content, nil
		}
		infinity, isNonFinite := table.NonFinite(cell, kind)
		switch {
		case kind == table.Null, cell == "" && exact.BlankIsNull(from) && (wantsNumbers || kind == table.Number):
			return nil, nil
		case textIsBytes:
			return append([]byte{}, cell...), nil
		case affinity == sqltype.Text:
			return cell, nil
		case math.IsNaN(infinity):
			return nil, errors.New("would become NULL")
		case isNonFinite:
			return infinity, nil
		case kind == table.Boolean && cell == "true":
			return sqliteNumber("1", from, affinity)
		case kind == table.Boolean:
			return sqliteNumber("0", from, affinity)
		case kind == table.Number, wantsNumbers && looksNumeric.MatchString(cell):
			return sqliteNumber(cell, from, affinity)
		}
		return cell, nil
	}
}

func sqliteNumber(cell string, from table.ColumnType, affinity sqltype.Affinity) (driver.Value, error) {
	pointMeansFloat := affinity == sqltype.None || from.Native.System == table.SQLite
	staysFloat := from.Base == table.FloatColumn || pointMeansFloat && strings.Contains(cell, ".")
	if affinity != sqltype.Real && !staysFloat {
		if integer, err := exact.Integer(cell, 64); err == nil {
			return integer, nil
		}
	}
	number, err := exact.Float(cell, table.Number, from, 64)
	if err != nil && affinity == sqltype.None {
		return cell, nil // such a column keeps text as it is
	}
	return number, err
}
