//go:build bench

package bench

import (
	"database/sql"
	"fmt"
	"testing"
	"time"

	mssql "github.com/microsoft/go-mssqldb"

	"dqs/shared/testkit"
)

const (
	customerColumns = "id int, name nvarchar(60), city nvarchar(40), zip varchar(10), since date, seen datetime2(3), orders bigint"
	verdictColumns  = "city_Output nvarchar(4000), city_Status nvarchar(16), city_Confidence float, city_Reason nvarchar(max), [Record Status] nvarchar(16)"
)

// customers is a table on the SQL server, and a store that knows nine in ten of its cities.
type customers struct {
	b          *testing.B
	url, store string
	db         *sql.DB
}

func (c customers) check(err error) {
	c.b.Helper()
	if err != nil {
		c.b.Fatal(err)
	}
}

func (c customers) exec(statement string) {
	_, err := c.db.Exec(statement)
	c.check(err)
}

// copyIn sends what fill gives to send, in one transaction.
func (c customers) copyIn(table string, columns []string, fill func(send func(...any))) {
	tx, err := c.db.Begin()
	c.check(err)
	statement, err := tx.Prepare(mssql.CopyIn(table, mssql.BulkOptions{KeepNulls: true}, columns...))
	c.check(err)
	send := func(values ...any) {
		_, err := statement.Exec(values...)
		c.check(err)
	}
	fill(send)
	send()
	c.check(tx.Commit())
}

var customerNames = []string{"id", "name", "city", "zip", "since", "seen", "orders"}

func newCustomers(b *testing.B) customers {
	const cities = 10_000
	c := customers{b: b, url: testkit.SQLServer(b), store: testkit.SQLite(b)}
	c.db = testkit.Connect(b, c.url)
	importInto(b, c.store, importFile(b, 0, cities*9/10))
	c.exec("CREATE TABLE customers (" + customerColumns + ")")
	random, start := seeded(), time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	c.copyIn("customers", customerNames, func(send func(...any)) {
		for i := range million {
			zip := sql.NullString{String: fmt.Sprintf("%05d", random.IntN(99999)), Valid: i%7 > 0}
			send(i, name(cities+i), name(random.IntN(cities)), zip, start.AddDate(0, 0, i%2000), start.Add(time.Duration(i)*1001*time.Millisecond), random.IntN(500))
		}
	})
	return c
}

func (c customers) cleanse(query string, rows int) cost {
	defer c.exec("DROP TABLE clean")
	return run(c.b, binary, "cleanse", "--store", c.store, "--kb", "K", "--map", "city=D", "--from", c.url, "--query", query, "--into", "clean").
		saying(c.b, "Rows written: %d", rows)
}

// bare reads the rows and sends each straight on to a table, with the cells that cleansing adds for a known city.
func (c customers) bare() cost {
	c.exec("CREATE TABLE bare (" + customerColumns + ", " + verdictColumns + ")")
	defer c.exec("DROP TABLE bare")
	started := time.Now()
	rows, err := c.db.Query("SELECT * FROM customers")
	c.check(err)
	values := []any{7: nil, "Correct", 1.0, "", "Correct"}
	var targets []any
	for i := range customerNames {
		targets = append(targets, &values[i])
	}
	c.copyIn("bare", append(customerNames, "city_Output", "city_Status", "city_Confidence", "city_Reason", "Record Status"), func(send func(...any)) {
		for rows.Next() {
			c.check(rows.Scan(targets...))
			values[7] = values[2]
			send(values...)
		}
	})
	c.check(rows.Err())
	return cost{seconds: time.Since(started).Seconds()}
}

func BenchmarkSQLServerTableToTable(b *testing.B) {
	c := newCustomers(b)
	costs := medians(3, func() cost { return c.cleanse("SELECT * FROM customers", million) }, c.bare)
	compare(b, costs[0], costs[1], "bare")
}

func BenchmarkSQLServerTenMillionRowsToATable(b *testing.B) {
	const tenTimes = "SELECT c.* FROM customers c CROSS JOIN (VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)) AS copies (n)"
	took := newCustomers(b).cleanse(tenTimes, 10*million)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took.seconds, "s")
	b.ReportMetric(took.megabytes, "MB")
}
