package contract

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"dqs/shared/entities"
	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/store"
	"dqs/shared/kb"
	"dqs/shared/match"
	"dqs/shared/testkit"
)

// entityGame does random things to a set, and keeps a plain account of what it must then hold.
type entityGame struct {
	customers
	random  *rand.Rand
	options match.Request
	keys    int

	cells    map[string]string // by key, as a line of the file
	verdicts verdicts
	auditor  entityAuditor
	logged   int64
	seen     map[string]int // the kinds and the causes of changes
}

// person is one of a few, some of whom share a family, with typos and blanks. So groups are bridged, and fall apart.
func (g *entityGame) person() string {
	who := g.random.IntN(g.keys / 4)
	family := rand.New(rand.NewPCG(uint64(who/2), 1))
	own := rand.New(rand.NewPCG(uint64(who), 2))
	word := func(r *rand.Rand) string {
		letters := make([]byte, 8)
		for i := range letters {
			letters[i] = "bdklmnrstaeiou"[r.IntN(14)]
		}
		return string(letters)
	}
	born := fmt.Sprintf("19%d-%02d-%d", 40+own.IntN(50), 1+own.IntN(12), 13+own.IntN(15))
	cells := []string{word(own), word(family), born, fmt.Sprint(1+family.IntN(90), " ", word(family), " Road")}
	for range g.random.IntN(3) {
		if at := g.random.IntN(len(cells)); g.random.IntN(3) > 0 {
			cells[at] = ""
		} else if at != 2 && cells[at] != "" {
			cells[at] = cells[at][:4] + cells[at][5:]
		}
	}
	return strings.Join(cells, ",")
}

func (g *entityGame) key() string { return fmt.Sprint("k", g.random.IntN(g.keys)) }

func (g *entityGame) storedKey() string {
	return append(slices.Sorted(maps.Keys(g.cells)), "k0")[g.random.IntN(max(len(g.cells), 1))]
}

// run sends the rows in a random order. Now and then its first try fails, and must leave no trace: that is promise 5.
func (g *entityGame) run(mode string, rows map[string]string, rematch bool) (s step) {
	keys := slices.Sorted(maps.Keys(rows))
	g.random.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
	content, request := "Secret,"+people, g.options
	for _, key := range keys {
		content += "swordfish," + key + "," + rows[key] + "\n"
	}
	request.Entities = g.matching(mode).Entities
	request.Entities.Rematch, request.Entities.AllowShrink, s.isRematch = rematch, true, rematch
	if g.random.IntN(5) == 0 {
		store.Behind(g.Catalog).InterceptCommits(func(*sql.Tx) error { return errors.New("the disk is on fire") })
		_, _ = g.try(request, content)
		store.Behind(g.Catalog).InterceptCommits((*sql.Tx).Commit)
		g.audit(step{})
	}
	result := g.must(request, content)

	for _, key := range slices.Sorted(maps.Keys(g.cells)) {
		if _, isListed := rows[key]; isListed && mode == "remove" || !isListed && mode == "replace" {
			s.removed = append(s.removed, key)
			delete(g.cells, key)
		}
	}
	ids := g.ids()
	for i, key := range keys {
		if mode == "remove" {
			s.decided = append(s.decided, g.verdicts.circle(key)...)
			maps.DeleteFunc(g.verdicts, func(pair [2]string, _ bool) bool { return slices.Contains(pair[:], key) })
			continue
		}
		if g.cells[key] != rows[key] {
			s.fresh, g.cells[key] = append(s.fresh, key), rows[key]
		}
		if got := result.column("EntityId")[i]; got != fmt.Sprint(ids[key]) {
			g.t.Fatalf("%s is written with %s, and stored with %d", key, got, ids[key])
		}
	}
	if r := result.Entities; r.Records != len(ids) || r.Entities != len(byEntity(ids)) || r.Added+r.Changed != len(s.fresh) {
		g.t.Fatalf("%+v, of %v", r, ids)
	}
	return s
}

func (g *entityGame) someRows(most int) map[string]string {
	rows := map[string]string{}
	for range 1 + g.random.IntN(most) {
		rows[g.key()] = g.person()
	}
	return rows
}

func (g *entityGame) decideSomething() step {
	a, b := g.storedKey(), g.storedKey()
	if mates := byEntity(g.auditor.ids)[g.auditor.ids[a]]; len(mates) > 1 && g.random.IntN(2) == 0 {
		b = mates[g.random.IntN(len(mates))]
	}
	if a == b {
		return step{}
	}
	pair, same := [2]string{min(a, b), max(a, b)}, g.random.IntN(2) == 0
	earlier, wasDecided := g.verdicts[pair]
	after := maps.Clone(g.verdicts)
	after[pair] = same
	_, err := g.tryDecide(a, b, same)
	if after.contradict() || wasDecided && earlier != same {
		g.fails(err, "contradiction")
		g.seen["contradiction"]++
		return step{}
	}
	g.check(err)
	g.verdicts = after
	return step{decided: slices.Concat(after.circle(a), after.circle(b))}
}

func (g *entityGame) undecideSomething() step {
	pairs := slices.SortedFunc(maps.Keys(g.verdicts), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	if len(pairs) == 0 {
		return step{}
	}
	pair := pairs[g.random.IntN(len(pairs))]
	_, err := g.set.Undecide(g.ctx, "steward", pair)
	g.check(err)
	delete(g.verdicts, pair)
	return step{decided: slices.Concat(g.verdicts.circle(pair[0]), g.verdicts.circle(pair[1]))}
}

func (g *entityGame) move() step {
	switch roll := g.random.IntN(40); {
	case roll < 12:
		return g.run("add", g.someRows(6), false)
	case roll < 14:
		return g.run("add", g.someRows(g.keys), false)
	case roll < 17:
		return g.run("replace", maps.Clone(g.cells), false)
	case roll < 21:
		rows := maps.Clone(g.cells)
		maps.Copy(rows, g.someRows(3))
		delete(rows, g.storedKey())
		delete(rows, g.storedKey())
		return g.run("replace", rows, false)
	case roll < 24:
		return g.run("remove", g.someRows(4), false)
	case roll < 26:
		return g.run("add", nil, true)
	case roll < 36:
		return g.decideSomething()
	case roll < 39:
		return g.undecideSomething()
	}
	_, err := g.set.Drop(g.ctx)
	g.check(err)
	clear(g.cells)
	clear(g.verdicts)
	g.auditor.ids, g.auditor.successors = nil, map[int64]int64{}
	return g.run("add", g.someRows(g.keys), false)
}

func (g *entityGame) audit(s step) {
	ids := g.ids()
	log, err := g.set.Changes(g.ctx, g.logged, 1000)
	if kb.AsProblem(err) != nil && len(g.cells) == 0 {
		err = nil // the first run has failed
	}
	g.check(cmp.Or(err, g.auditor.audit(s, ids, g.successors(), log), g.verdicts.hold(ids)))
	for _, c := range log {
		g.logged = c.Number
		g.seen[c.Kind+" "+c.Cause]++
	}
	if !slices.Equal(slices.Sorted(maps.Keys(ids)), slices.Sorted(maps.Keys(g.cells))) {
		g.t.Fatalf("the set has %v, want %v", ids, g.cells)
	}
	if len(ids) > 0 {
		g.auditWhatIsStored()
		g.auditDoubts(ids)
	}
}

// auditDoubts checks that a steward is never asked about a record that has left the entity.
func (g *entityGame) auditDoubts(ids map[string]int64) {
	doubts, err := entityset.Named(store.Behind(g.Catalog), g.kb, "Customers").Doubts(g.ctx, 0, 1000)
	g.check(err)
	for _, d := range doubts {
		if ids[d.Records[0].Key] != d.EntityID || ids[d.Records[1].Key] != d.EntityID {
			g.t.Fatalf("the doubt %v is out of date", d)
		}
	}
}

// auditWhatIsStored is promise 6, and the record of decisions.
func (g *entityGame) auditWhatIsStored() {
	shown, err := g.set.EntityOf(g.ctx, g.storedKey())
	g.check(err)
	for _, r := range shown.Records {
		got := strings.Join([]string{r.Fields["First"], r.Fields["Last"], r.Fields["Born"], r.Fields["Street"]}, ",")
		if got != g.cells[r.Key] || len(r.Fields) != 4 {
			g.t.Fatalf("%v is stored, want %s", r, g.cells[r.Key])
		}
	}
	decisions, err := g.set.Decisions(g.ctx)
	g.check(err)
	isWrong := func(d entities.Decision) bool {
		same, exists := g.verdicts[d.Keys]
		return !exists || same != d.Same || d.By != "steward"
	}
	if len(decisions) != len(g.verdicts) || slices.ContainsFunc(decisions, isWrong) {
		g.t.Fatalf("the decisions are %v, want %v", decisions, g.verdicts)
	}
}

func TestAnEntitySetKeepsItsPromises(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		seen, games, steps := map[string]int{}, 12, 120
		if testkit.IsServer(w.location) {
			games = 4
		}
		for seed := range games {
			g := entityGame{
				customers: w.in(t, fmt.Sprint("Game", seed)).customers(), random: rand.New(rand.NewPCG(uint64(seed), 24)),
				keys: []int{24, 60, 240}[seed%3], cells: map[string]string{}, verdicts: verdicts{}, seen: seen,
				auditor: entityAuditor{successors: map[int64]int64{}, born: map[string]int{}},
			}
			switch g.options = g.first(); seed % 4 {
			case 1:
				g.options.Loose = true
			case 2:
				g.options.MustAgree = []string{"Born"}
			case 3:
				g.define("domains: {First: {}, Last: {}, Born: {}, Street: {}}\nmatching: {P: [" +
					"{fields: {First: {similar: 100}, Born: {prerequisite: true}}}, {fields: {Last: {similar: 50}, Street: {similar: 50}}}]}")
				g.options.On, g.options.Policy = nil, "P"
			}
			g.audit(g.run("add", g.someRows(g.keys), false))
			for range steps {
				g.audit(g.move())
			}
		}
		t.Log(seen)
		for _, event := range []string{
			"merge added", "merge changed", "merge decided", "merge undecided", "merge rematched", "contradiction",
			"split changed", "split removed", "split decided", "split undecided", "split rematched",
		} {
			if seen[event] == 0 {
				t.Errorf("no game had a %s", event)
			}
		}
	})
}
