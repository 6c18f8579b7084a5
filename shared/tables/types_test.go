package tables_test

import (
	"database/sql"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"dqs/shared/cleanse"
	"dqs/shared/match"
	"dqs/shared/tables"
	"dqs/shared/testkit"
)

// sample is a SQL type, with its extreme values and a way to make others.
type sample struct {
	sqlType  string
	extremes []string
	random   func(*rand.Rand) string
}

func digits(r *rand.Rand, most int) string {
	all := make([]byte, r.IntN(most+1))
	for i := range all {
		all[i] = byte('0' + r.IntN(10))
	}
	return string(all)
}

func numbers(whole, scale int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		return strings.TrimSuffix([]string{"-0", "0"}[r.IntN(2)]+digits(r, whole)+"."+digits(r, scale), ".")
	}
}

func texts(alphabet string, most int) func(*rand.Rand) string {
	return func(r *rand.Rand) (s string) {
		for range r.IntN(most + 1) {
			s += string([]rune(alphabet)[r.IntN(len([]rune(alphabet)))])
		}
		return s
	}
}

func moments(layout string, firstYear, years int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		zone := time.FixedZone("", (r.IntN(113)-56)*15*60)
		return time.Date(firstYear+r.IntN(years), 1, 1+r.IntN(365), 0, 0, r.IntN(86400), r.IntN(1e6)*1000, zone).Format(layout)
	}
}

func floats(bits int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		return strconv.FormatFloat(r.NormFloat64()*math.Pow10(r.IntN(bits)-bits/2), 'e', -1, bits)
	}
}

func hex(most int) func(*rand.Rand) string {
	return func(r *rand.Rand) string {
		all := texts("0123456789ABCDEF", 2*most)(r)
		return "0x" + all[len(all)%2:]
	}
}

func serverSamples() []sample {
	const narrow, wide = "a Zé€'\"=+,\t\n\\", "a Zé日😀'\"=+,\r\n\u200b"
	blanks := []string{"", " ", "NULL", "=1+1", "+49", "007"}
	all := []sample{
		{"bit", []string{"0", "1"}, func(r *rand.Rand) string { return fmt.Sprint(r.IntN(2)) }},
		{"tinyint", []string{"0", "255"}, func(r *rand.Rand) string { return fmt.Sprint(r.IntN(256)) }},
		{"smallint", []string{"-32768", "32767"}, numbers(4, 0)},
		{"int", []string{"-2147483648", "2147483647"}, numbers(9, 0)},
		{"bigint", []string{"-9223372036854775808", "9223372036854775807", "9007199254740993"}, numbers(18, 0)},
		{"decimal(38, 0)", []string{strings.Repeat("9", 38), "-" + strings.Repeat("9", 38)}, numbers(38, 0)},
		{"decimal(38, 10)", []string{"-9999999999999999999999999999.9999999999", "0.0000000001", "0"}, numbers(28, 10)},
		{"decimal(5, 5)", []string{"0.99999", "-0.00001"}, numbers(0, 5)},
		{"decimal(9, 2)", []string{"9999999.99", "-0.01", "100"}, numbers(7, 2)},
		{"money", []string{"-922337203685477.5808", "922337203685477.5807"}, numbers(14, 4)},
		{"smallmoney", []string{"-214748.3648", "214748.3647"}, numbers(5, 4)},
		{"real", []string{"3.4028234e38", "-1.1754944e-38", "0.1", "0"}, floats(32)},
		{"float", []string{"1.7976931348623157e308", "-2.2250738585072014e-308", "0.1", "0"}, floats(64)},
		{"date", []string{"0001-01-01", "9999-12-31", "1582-10-10"}, moments(time.DateOnly, 1, 9999)},
		{"datetime", []string{"1753-01-01T00:00:00", "9999-12-31T23:59:59.997", "1900-01-01T00:00:00.003"}, moments("2006-01-02T15:04:05.00", 1753, 8000)},
		{"smalldatetime", []string{"1900-01-01T00:00:00", "2079-06-06T23:59:00"}, moments("2006-01-02T15:04:00", 1900, 179)},
		{"uniqueidentifier", []string{"00112233-4455-6677-8899-AABBCCDDEEFF"}, func(r *rand.Rand) string {
			return fmt.Sprintf("%08x-0001-0203-0405-%012x", r.Uint32(), r.Uint32())
		}},
		{"char(8)", blanks, texts(narrow, 8)},
		{"varchar(8)", blanks, texts(narrow, 8)},
		{"varchar(max)", append(blanks, strings.Repeat("é", 9000)), texts(narrow, 30)},
		{"text", blanks, texts(narrow, 30)},
		{"nchar(8)", blanks, texts(wide, 4)},
		{"nvarchar(8)", blanks, texts(wide, 4)},
		{"nvarchar(max)", append(blanks, strings.Repeat("日", 400_000)), texts(wide, 30)},
		{"ntext", blanks, texts(wide, 30)},
		{"xml", []string{`<a b="é">日</a>`}, func(r *rand.Rand) string { return "<a>x" + digits(r, 9) + "</a>" }},
		{"binary(4)", []string{"0x00000000", "0xFFFFFFFF"}, func(r *rand.Rand) string { return fmt.Sprintf("0x%08X", r.Uint32()) }},
		{"varbinary(6)", []string{"0x", "0x00", "0x4142"}, hex(6)},
		{"varbinary(max)", []string{"0x", "0x" + strings.Repeat("00FF", 9000)}, hex(30)},
		{"image", []string{"0x", "0x00"}, hex(30)},
	}
	for _, scale := range []int{0, 2, 5, 7} {
		fraction := strings.TrimSuffix(".000000"[:min(scale, 6)+1], ".")
		last := "23:59:59" + strings.ReplaceAll(fraction, "0", "9")
		all = append(all,
			sample{fmt.Sprintf("time(%d)", scale), []string{"00:00:00", last}, moments("15:04:05"+fraction, 1, 1)},
			sample{fmt.Sprintf("datetime2(%d)", scale), []string{"0001-01-01T00:00:00", "9999-12-31T" + last}, moments("2006-01-02T15:04:05"+fraction, 1, 9999)},
			sample{
				fmt.Sprintf("datetimeoffset(%d)", scale), []string{"0001-01-01T00:00:00-14:00", "9999-12-31T" + last + "+14:00"},
				moments("2006-01-02T15:04:05"+fraction+"-07:00", 2, 9990),
			})
	}
	return all
}

const randomRows = 60

var cities = []any{"NYC", "Bonn", "", " Ulm ", sql.NullString{}}

// fillServer returns what the server must find equal for each column.
func (w world) fillServer(r *rand.Rand) (compared []string) {
	samples := serverSamples()
	declared, values := "id int, City nvarchar(20)", "@p1, @p2"
	for i, s := range samples {
		declared += fmt.Sprintf(", c%d %s", i, s.sqlType)
		exactText := "CAST(c%d AS nvarchar(max)) COLLATE Latin1_General_100_BIN2 + N'.'"
		switch name, _, _ := strings.Cut(s.sqlType, "("); name {
		case "binary", "varbinary", "image":
			values += fmt.Sprintf(", CONVERT(varbinary(max), @p%d, 1)", i+3)
			compared = append(compared, fmt.Sprintf("CAST(c%d AS varbinary(max)), DATALENGTH(c%[1]d)", i))
			continue
		case "nchar": // whose padding Babelfish stores by other rules than it sends
			compared = append(compared, fmt.Sprintf("RTRIM(c%d) COLLATE Latin1_General_100_BIN2", i))
		case "char", "varchar", "text", "nvarchar", "ntext", "xml", "datetimeoffset":
			compared = append(compared, fmt.Sprintf(exactText, i))
		default:
			compared = append(compared, fmt.Sprint("c", i))
		}
		values += fmt.Sprintf(", CAST(@p%d AS %s)", i+3, s.sqlType)
	}
	w.exec("CREATE TABLE source (" + declared + ")")
	for row := range randomRows {
		args := []any{row, cities[row%len(cities)]}
		for _, s := range samples {
			value := sql.NullString{String: s.random(r), Valid: r.IntN(5) > 0}
			if row < len(s.extremes) {
				value = sql.NullString{String: s.extremes[row], Valid: true}
			}
			args = append(args, value)
		}
		_, err := w.db.Exec("INSERT INTO source VALUES ("+values+")", args...)
		w.check(err)
	}
	return compared
}

// fillSQLite puts every kind of value into every kind of column, since SQLite allows that.
func (w world) fillSQLite(r *rand.Rand) (compared []string) {
	types := []string{"", "INTEGER", "REAL", "TEXT", "BLOB", "NUMERIC", "DECIMAL(10,2)", "BOOLEAN", "DATE", "DATETIME", "TIMESTAMP", "VARCHAR(3)"}
	values := []any{
		nil, "", " ", "007", " 12 ", "+49", "1e3", "5.0", "=1", "NULL", "true", "a\x00b", "\xff", "日😀", "#BINARY 00", "#+Inf", "0x10",
		"2024-01-02", "2024-01-02 00:00:00", "2024-01-02T03:04:05.120+01:00", "99999999999999999999", "0.1000000000000000055",
		0, 5, math.MinInt64, math.MaxInt64, 9007199254740993, 5.0, 0.1, 1e300, 5e-324, -0x1p63, 0x1p63, math.Inf(1), math.Inf(-1),
		[]byte{}, []byte{0, 255}, []byte("12"),
	}
	declared := "id INTEGER, City TEXT"
	for i, sqlType := range types {
		declared, compared = declared+fmt.Sprintf(", c%d %s", i, sqlType), append(compared, fmt.Sprintf("c%d, typeof(c%[1]d)", i))
	}
	w.exec("CREATE TABLE source (" + declared + ")")
	for row := range 3 * randomRows {
		args := []any{row, cities[row%len(cities)]}
		for range types {
			others := []any{nil, r.Int64(), r.NormFloat64() * math.Pow10(r.IntN(40)-20), texts("a1 .e-é", 6)(r), numbers(20, 4)(r)}
			args = append(args, append(values[min(row, len(values)):len(values):len(values)], others[r.IntN(len(others))])[0])
		}
		_, err := w.db.Exec("INSERT INTO source VALUES (?"+strings.Repeat(", ?", len(args)-1)+")", args...)
		w.check(err)
	}
	return compared
}

func (w world) declaredTypes(table string) string {
	return w.rows(fmt.Sprintf(w.either(
		`SELECT TYPE_NAME(user_type_id), max_length, precision, scale FROM sys.columns WHERE object_id = OBJECT_ID('%s') ORDER BY column_id`,
		`SELECT type FROM pragma_table_info('%s')`), table))
}

func TestCopiedColumnsKeepTheirTypesAndValues(t *testing.T) {
	onEachDatabase(t, func(w world) {
		fill := map[bool]func(*rand.Rand) []string{true: w.fillServer, false: w.fillSQLite}[w.isServer]
		compared := append(fill(rand.New(rand.NewPCG(1, 2))), "City")
		const all = "SELECT * FROM source"
		w.mustCleanse(all, "created", creating)
		w.mustCleanse(all, "replaced", creating)
		w.mustCleanse(all, "replaced", replacing)
		w.check(w.match("matched", "survivors", creating, all))

		for _, copied := range []string{"created", "replaced", "matched", "survivors"} {
			if types := w.declaredTypes(copied); !strings.HasPrefix(types, w.declaredTypes("source")+";") {
				w.Errorf("%s has the types %s", copied, types)
			}
			for _, column := range compared {
				w.has(fmt.Sprintf("SELECT * FROM (SELECT id, %s FROM %s EXCEPT SELECT id, %[1]s FROM source) x", named(column), copied), "")
			}
			if copied != "survivors" {
				w.has("SELECT COUNT(*), COUNT(DISTINCT id) FROM "+copied, w.rows("SELECT COUNT(*), COUNT(*) FROM source"))
			}
		}
		w.has("SELECT COUNT(*) FROM survivors", w.rows("SELECT COUNT(DISTINCT ClusterId) FROM matched"))
		w.has("SELECT City_Output, City_Status FROM created WHERE id < 5 ORDER BY id", "New York,Corrected;Bonn,Correct;,Correct; Ulm ,New;NULL,Correct")
	})
}

// named gives one or two expressions the names that a derived table needs.
func named(expressions string) string {
	return strings.Replace(expressions, ", ", " AS a, ", 1) + " AS b"
}

func (w world) export(query, name string) string {
	request, _ := w.request(query)
	request.OutputName, request.NoBOM = name, true
	var out strings.Builder
	_, err := cleanse.Run(w.Context(), w.store, request, nil, &out)
	w.check(err)
	return out.String()
}

func (w world) importInto(request cleanse.Request, content, table string, options tables.Options) {
	load, err := tables.Open(w.Context(), w.url, options)
	w.check(err)
	defer load.Close()
	request.Into, err = load.Table(w.Context(), table)
	w.check(err)
	_, err = cleanse.Run(w.Context(), w.store, request, strings.NewReader(content), nil)
	w.check(err)
	_, err = load.Commit(w.Context())
	w.check(err)
}

// A detour through the other database, or through Parquet, gives the same cells.
func TestValuesSurviveADetour(t *testing.T) {
	w := newWorld(t, testkit.SQLServer(t))
	w.fillServer(rand.New(rand.NewPCG(3, 4)))
	columns := "id, City"
	for i, s := range serverSamples() {
		if s.sqlType != "nvarchar(max)" { // too long for a file's row
			columns += fmt.Sprint(", c", i)
		}
	}
	from := func(table string) string { return "SELECT " + columns + " FROM " + table + " ORDER BY id" }
	w.mustCleanse(from("source"), "direct", creating)

	other := newWorld(t, testkit.SQLite(t))
	request, _ := w.request(from("source"))
	other.importInto(request, "", "there", creating)
	request, _ = other.request(from("there"))
	w.importInto(request, "", "direct", replacing)
	sameLines(t, "SQLite", w.export(from("direct"), "a.jsonl"), w.export(from("source"), "a.jsonl"))

	parquet := w.export(from("source"), "a.parquet")
	load, err := tables.Open(w.Context(), w.url, creating)
	w.check(err)
	defer load.Close()
	into, err := load.Table(w.Context(), "viaparquet")
	w.check(err)
	found, err := match.Find(w.Context(), nil, match.Request{On: []cleanse.Mapping{{Column: "City"}}}, match.File{Content: strings.NewReader(parquet)})
	w.check(err)
	defer found.Close()
	w.check(found.WriteRows(w.Context(), match.Output{Table: into}))
	_, err = load.Commit(w.Context())
	w.check(err)
	sameLines(t, "Parquet", w.export(from("viaparquet"), "a.jsonl"), w.export(from("source"), "a.jsonl"))
}

func sameLines(t *testing.T, what, got, want string) {
	gotCells, wantCells := strings.Split(got, `,"`), strings.Split(want, `,"`)
	for i := range max(len(gotCells), len(wantCells)) {
		if i >= min(len(gotCells), len(wantCells)) || gotCells[i] != wantCells[i] {
			t.Fatalf("through %s: got %.100q, want %.100q", what, gotCells[min(i, len(gotCells)-1)], wantCells[min(i, len(wantCells)-1)])
		}
	}
}

func TestTwoQueriesShareATypeThatHoldsBoth(t *testing.T) {
	onEachDatabase(t, func(w world) {
		w.exec("CREATE TABLE a (City varchar(4), n tinyint, d decimal(4, 3), x int, mine date)",
			"CREATE TABLE b (City nvarchar(20), n bigint, d decimal(6, 0), x nvarchar(5))",
			"INSERT INTO a VALUES ('Bonn', 255, 1.125, 7, '2024-02-29')",
			w.either("INSERT INTO b VALUES (N'Łódź Widzew', -9007199254740993, 123456, '007')", "INSERT INTO b VALUES ('Łódź Widzew', -9007199254740993, 123456, '007')"))
		w.check(w.match("both", "survivors", creating, "SELECT * FROM a", "SELECT * FROM b"))
		w.has("SELECT City, n, CAST(d * 1000 AS int), x, CAST(mine AS varchar(10)) FROM [both] ORDER BY RecordId",
			"Bonn,255,1125,7,2024-02-29;Łódź Widzew,-9007199254740993,123456000,007,NULL")
	})
}
