package contract

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dqs/shared/cleanse"
	"dqs/shared/entities"
	"dqs/shared/kb"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

// customers is a world with an entity set.
type customers struct {
	*world
	set *entities.Set
}

const people = "Id,First,Last,Born,Street\n"

func (w *world) customers() customers {
	return customers{w, entities.Named(w.Catalog, w.kb, "Customers")}
}

func eachSet(t *testing.T, test func(t *testing.T, c customers)) {
	eachStore(t, func(t *testing.T, w *world) { test(t, w.customers()) })
}

// matching takes the columns to match on, which only a first run needs.
func (c customers) matching(mode string, on ...string) match.Request {
	request := match.Request{KnowledgeBase: c.kb, NoBOM: true}
	request.Entities = &match.Entities{Name: "Customers", Key: "Id", Mode: mode, Actor: "job"}
	for _, column := range on {
		name, domain, _ := strings.Cut(column, "=")
		request.On = append(request.On, cleanse.Mapping{Column: name, Domain: domain})
	}
	return request
}

func (c customers) first() match.Request { return c.matching("", "First", "Last", "Born", "Street") }

// ran is a run's result, with its rows.
type ran struct {
	match.Result
	rows [][]string
}

func (r ran) column(name string) (cells []string) {
	for _, row := range r.rows[1:] {
		cells = append(cells, row[slices.Index(r.rows[0], name)])
	}
	return cells
}

func (c customers) try(request match.Request, content string) (ran, error) {
	found, err := match.Find(c.ctx, c.Catalog, request, match.File{Name: "a.csv", Content: strings.NewReader(content)})
	if err != nil {
		return ran{}, err
	}
	defer found.Close()
	var out bytes.Buffer
	if err := found.WriteRows(c.ctx, match.Output{Writer: &out}); err != nil {
		return ran{}, err
	}
	rows, err := csv.NewReader(&out).ReadAll()
	return ran{found.Result, rows}, err
}

func (c customers) must(request match.Request, content string) ran {
	c.t.Helper()
	result, err := c.try(request, content)
	c.check(err)
	return result
}

// start takes the first run's rows without their header, as add does later ones.
func (c customers) start(rows string) ran {
	c.t.Helper()
	return c.must(c.first(), people+rows)
}

func (c customers) add(rows string) ran {
	c.t.Helper()
	return c.must(c.matching(""), people+rows)
}

// view returns the second column of a view by its first, as a user of SQL reads them.
func (c customers) view(columns, view string) map[string]int64 {
	c.t.Helper()
	query := fmt.Sprintf("SELECT %s FROM %s WHERE knowledge_base = '%s' AND entity_set = 'Customers'", columns, view, c.kb)
	rows, err := c.db.Query(testkit.SQL(c.location, query))
	c.check(err)
	defer func() { _ = rows.Close() }()
	all := map[string]int64{}
	for rows.Next() {
		var key string
		var id int64
		c.check(rows.Scan(&key, &id))
		all[key] = id
	}
	c.check(rows.Err())
	return all
}

func (c customers) ids() map[string]int64 {
	return c.view("record_key, entity_id", "dqs.entity_records")
}

func (c customers) successors() map[int64]int64 {
	all := map[int64]int64{}
	for old, id := range c.view("old_id, entity_id", "dqs.entity_merges") {
		number, _ := strconv.ParseInt(old, 10, 64)
		all[number] = id
	}
	return all
}

func byEntity(ids map[string]int64) map[int64][]string {
	members := map[int64][]string{}
	for _, key := range slices.Sorted(maps.Keys(ids)) {
		members[ids[key]] = append(members[ids[key]], key)
	}
	return members
}

// are takes the entities as "1:a,b 2:c".
func (c customers) are(want string) {
	c.t.Helper()
	var got []string
	members := byEntity(c.ids())
	for _, id := range slices.Sorted(maps.Keys(members)) {
		got = append(got, fmt.Sprint(id, ":", strings.Join(members[id], ",")))
	}
	if strings.Join(got, " ") != want {
		c.t.Fatalf("the entities are %q, want %q", got, want)
	}
}

func (c customers) define(yaml string) {
	c.t.Helper()
	config, err := kb.ParseConfig("test", []byte(yaml))
	c.check(err)
	_, err = c.Define(c.ctx, c.write(), "test", config)
	c.check(err)
}

func (c customers) tryDecide(a, b string, same bool) (entities.Decided, error) {
	return c.set.Decide(c.ctx, "steward", entities.Decision{Keys: [2]string{a, b}, Same: same})
}

// decide takes decisions as "a=b" and "a/b".
func (c customers) decide(decisions ...string) {
	c.t.Helper()
	for _, d := range decisions {
		keys := strings.FieldsFunc(d, func(r rune) bool { return r == '=' || r == '/' })
		_, err := c.tryDecide(keys[0], keys[1], strings.Contains(d, "="))
		c.check(err)
	}
}

// finds takes the fields in the order of people, and the matches as "1:a 2:c".
func (c customers) finds(cells, want string) {
	c.t.Helper()
	fields, names := map[string]string{}, strings.Split(strings.TrimSpace(people), ",")[1:]
	for i, cell := range strings.Split(cells, ",") {
		if cell != "" {
			fields[names[i]] = cell
		}
	}
	matches, err := c.set.Find(c.ctx, fields, 10)
	c.check(err)
	var got []string
	for _, m := range matches {
		got = append(got, fmt.Sprint(m.EntityID, ":", m.Key))
	}
	if strings.Join(got, " ") != want {
		c.t.Fatalf("%s finds %q, want %q", cells, got, want)
	}
}

func (c customers) fails(err error, reason string, texts ...string) {
	c.t.Helper()
	if kb.ReasonOf(err) != reason {
		c.t.Fatalf("got %v (%s), want %s", err, cmp.Or(kb.ReasonOf(err), "no reason"), reason)
	}
	c.says(err.Error(), texts...)
}
