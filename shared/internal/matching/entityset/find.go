package entityset

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Query asks which entities a record would match.
type Query struct {
	Fields map[string]string // by column; one that is left out is blank
	Limit  int
	// AlsoNear adds, after the matches, the entities that are only the nearest.
	AlsoNear bool
}

// Match is an entity, by the one of its records that is most like the query.
type Match struct {
	EntityID int64   `json:"entityId"`
	Score    float64 `json:"score"`
	Record
	IsMatch bool `json:"-"`
}

// mostCopies is how many of the records that are alike in every column are looked up.
// They are nearly always one entity.
const mostCopies = 10

// Find returns the entities that match the query, best first. It loads the whole set, unless the cache has it.
func (s Set) Find(ctx context.Context, cache *Cache, q Query) (matches []Match, err error) {
	const tries = 3
	var x *index
	for range tries {
		var began header
		var wanted state
		err = s.read(ctx, func(t *store.Tx, h header) error {
			if wanted, err = stateOf(ctx, t, s, h); err != nil {
				return err
			}
			if began, matches = h, nil; x == nil || x.state != wanted {
				x = cache.use(wanted, nil)
			}
			cells, err := q.cells(h)
			if err != nil || x == nil {
				return cmp.Or(err, s.checkLoadable(h))
			}
			matches, err = x.find(ctx, t, h, cells, q)
			return err
		})
		if err != nil || x != nil {
			return matches, err
		}
		if x, err = cache.get(ctx, s, began, wanted); err != nil {
			return nil, err
		}
	}
	return nil, errMoved(s.name.Name)
}

// cells returns the fields in the order of the set's columns.
func (q Query) cells(h header) ([]string, error) {
	cells, isGiven := make([]string, len(h.Columns)), make([]bool, len(h.Columns))
	for _, name := range slices.Sorted(maps.Keys(q.Fields)) {
		column := method.IndexOf(h.Columns, name)
		switch {
		case column < 0:
			return nil, problem.New(kb.BadSettings, problem.NoSuchColumn,
				"%s does not compare %s, only %s", text.Quote(h.Name), text.Quote(name), text.List(h.columnNames()))
		case isGiven[column]:
			return nil, problem.New(kb.BadSettings, problem.BadMapping, "the field %s is given twice", text.Quote(name))
		case len(q.Fields[name]) > text.MaxRowBytes:
			return nil, problem.New(kb.BadSettings, problem.TooLarge,
				"the field %s is longer than 1 MiB", text.Quote(name))
		}
		cells[column], isGiven[column] = q.Fields[name], true
	}
	if !slices.ContainsFunc(cells, func(cell string) bool { return !text.Blank(cell) }) {
		return nil, problem.New(kb.BadSettings, problem.BadRequest,
			"give at least one of %s", text.List(h.columnNames()))
	}
	return cells, nil
}

func (x *index) find(ctx context.Context, t *store.Tx, h header, cells []string, q Query) ([]Match, error) {
	for i, cell := range cells {
		cells[i] = x.standard(i, cell, table.Text)
	}
	var keys []string
	scores := map[string]linkage.Score{}
	for _, near := range x.finder.Find(cells) {
		for _, row := range near.Rows[:min(len(near.Rows), mostCopies)] {
			if key := x.keys.At(int(row)); near.Score.IsMatch || q.AlsoNear {
				keys, scores[key] = append(keys, key), near.Score
			}
		}
	}
	members, err := t.MembersByKey(ctx, h.ID, keys)
	if err != nil {
		return nil, err
	}
	members = bestOfEachEntity(members, keys)
	disagrees, err := x.disagreeing(ctx, t, h, cells, members)
	var matches, others []Match
	for _, m := range members {
		score := scores[m.Key]
		match := Match{int64(m.Entity), math.Round(100*float64(score.Percent)) / 100, h.recordOf(m), false}
		if match.IsMatch = score.IsMatch && !disagrees[m.Entity]; match.IsMatch {
			matches = append(matches, match)
		} else if q.AlsoNear {
			others = append(others, match)
		}
	}
	matches = append(append([]Match{}, matches...), others...)
	return matches[:min(len(matches), q.Limit)], err
}

// bestOfEachEntity returns the best member of each entity. keys lists the members' keys, best first.
func bestOfEachEntity(members []store.Member, keys []string) (best []store.Member) {
	byKey, isSeen := map[string]store.Member{}, map[entity.ID]bool{0: true}
	for _, m := range members {
		byKey[m.Key] = m
	}
	for _, key := range keys {
		if m := byKey[key]; !isSeen[m.Entity] {
			best, isSeen[m.Entity] = append(best, m), true
		}
	}
	return best
}

// disagreeing returns the entities that have values in a must-agree column, none of which agrees with the query.
func (x *index) disagreeing(
	ctx context.Context, t *store.Tx, h header, cells []string, best []store.Member,
) (map[entity.ID]bool, error) {
	mustAgree, disagrees := x.plan.Options().MustAgree, map[entity.ID]bool{}
	var entities []entity.ID
	for i := 0; i < len(best) && len(mustAgree) > 0; i++ {
		entities = append(entities, best[i].Entity)
	}
	members, err := t.MembersOf(ctx, h.ID, entities)
	var referee compare.Referee
	for _, column := range mustAgree {
		ours, agrees := linkage.KeyOf(cells[column], h.Method.KeepPlaceholders), map[entity.ID]bool{}
		for _, m := range members {
			cell, kind := cellAt(m.Cells, column)
			if theirs := linkage.KeyOf(x.standard(column, cell, kind), h.Method.KeepPlaceholders); theirs != "" {
				agrees[m.Entity] = agrees[m.Entity] || !referee.Disagree(ours, theirs)
			}
		}
		for id, does := range agrees {
			disagrees[id] = disagrees[id] || !does
		}
	}
	return disagrees, err
}
