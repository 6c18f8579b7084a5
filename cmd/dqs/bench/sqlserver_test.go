//go:build bench

package bench

import (
	"context"
	"database/sql"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	mssql "github.com/microsoft/go-mssqldb"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// load times a transaction that sends the values of rows rows, in the file's
// order, through statement into a table like ours.
func load(b *testing.B, rows int, statement string) cost {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	db := testkit.Connect(b, testkit.SQLServer(b))
	_, err := db.Exec(`CREATE TABLE bare (domain_id int NOT NULL, value_key nvarchar(400) COLLATE Latin1_General_100_BIN2 NOT NULL,
		from_import int NOT NULL, to_import int NULL, value nvarchar(400) NOT NULL, type tinyint NOT NULL, correct_to nvarchar(400) NULL,
		PRIMARY KEY (domain_id, value_key, from_import))`)
	check(err)
	started := time.Now()
	tx, err := db.Begin()
	check(err)
	prepared, err := tx.Prepare(statement)
	check(err)
	send := func(value string, kind int, correctTo string) {
		_, err := prepared.Exec(1, strings.ToLower(value), 1, value, kind, sql.NullString{String: correctTo, Valid: correctTo != ""})
		check(err)
	}
	for i := range rows {
		if send(name(i), 0, ""); i%3 == 0 {
			send(synonym(i), 2, name(i))
		}
	}
	if strings.HasPrefix(statement, "INSERTBULK") {
		_, err = prepared.Exec()
		check(err)
	}
	check(tx.Commit())
	took := cost{seconds: time.Since(started).Seconds()}
	var loaded int
	if check(db.QueryRow("SELECT COUNT(*) FROM bare").Scan(&loaded)); loaded != valuesIn(rows) {
		b.Fatalf("%d values were loaded", loaded)
	}
	return took
}

// session times imports over an open connection, as a warm function makes them.
// Babelfish spends most of a second on a new connection's first statements,
// whatever they are, and the peers are not charged for theirs either.
type session struct {
	b *testing.B
	*catalog.Catalog
}

func newSession(b *testing.B) session {
	c, err := catalog.Open(b.Context(), testkit.SQLServer(b), catalog.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = c.Close() })
	s := session{b, c}
	s.load("Small", importFile(b, 0, 999), kb.Add, 1332)
	return s
}

func (s session) load(domain, file string, mode kb.Mode, wantChanges int) cost {
	started := time.Now()
	result, _, err := importer.Run(s.b.Context(), s.Catalog, importer.Request{
		KnowledgeBase: "K", Domain: domain, Settings: kb.Settings{Create: new(true), Mode: mode},
		Source: importer.File(file, func(context.Context) (io.ReadCloser, error) { return os.Open(file) }),
	})
	if err != nil || result.Values.Total() != wantChanges {
		s.b.Fatalf("%+v, %v", result, err)
	}
	return cost{seconds: time.Since(started).Seconds()}
}

func BenchmarkSQLServerImport(b *testing.B) {
	const rows, singleRows = 200_000, 5_000 // a rate needs no more
	file := importFile(b, 0, rows)
	costs := medians(3, func() cost {
		return newSession(b).load("D", file, kb.Add, valuesIn(rows))
	}, func() cost {
		return load(b, rows, mssql.CopyIn("bare", mssql.BulkOptions{KeepNulls: true}, "domain_id", "value_key", "from_import", "value", "type", "correct_to"))
	}, func() cost {
		return load(b, singleRows, "INSERT INTO bare (domain_id, value_key, from_import, value, type, correct_to) VALUES (@p1, @p2, @p3, @p4, @p5, @p6)")
	}, func() cost {
		store := testkit.SQLServer(b)
		run(b, binary, "migrate", "--store", store)
		return importInto(b, store, file).saying(b, "%d added", valuesIn(rows))
	})
	rate := float64(valuesIn(rows)) / costs[0].seconds
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(rate, "values/s")
	b.ReportMetric(costs[1].seconds/costs[0].seconds, "x-copyin-rate")
	b.ReportMetric(rate/(float64(valuesIn(singleRows))/costs[2].seconds), "x-insert-rate")
	b.ReportMetric(costs[1].seconds/costs[3].seconds, "x-copyin-rate-whole-process")
}

// The large domain is new, so that statistics mislead the planner if they can.
// Updates show that closing a value seeks too. Making a value Invalid must also look for its synonyms.
func BenchmarkSQLServerHundredRowsIntoAMillion(b *testing.B) {
	s, round := newSession(b), 0
	s.load("D", importFile(b, 0, million*3/4), kb.Add, million)
	costs := medians(7, func() cost {
		round++
		return s.load("D", importFile(b, million+100*round, 100), kb.Add, 134)
	}, func() cost {
		return s.load(name(round), importFile(b, million, 100), kb.Add, 134)
	}, func() cost {
		return s.load("D", writeLines(b, "Value,Type\n", 100, func(i int) string { return synonym(3*(100*round+i)) + ",1" }), kb.Update, 100)
	}, func() cost {
		return s.load("D", writeLines(b, "Value,Type\n", 1, func(int) string { return name(3*round+1) + ",1" }), kb.Update, 1)
	})
	compare(b, costs[0], costs[1], "empty")
	b.ReportMetric(costs[2].seconds, "s-update")
	b.ReportMetric(costs[3].seconds, "s-demote")
}
