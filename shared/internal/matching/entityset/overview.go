package entityset

import (
	"context"

	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/store"
)

// Overview describes a set.
type Overview struct {
	Name, Method                string
	Columns                     []string
	Records, Entities, Doubtful int
	LastChange                  int64
	CanBeLoaded                 bool
}

func (s Set) overview(ctx context.Context, t *store.Tx, h header) (Overview, error) {
	doubtful, err := t.CountDoubts(ctx, h.ID)
	return Overview{
		Name: h.Name, Method: h.Method.Describe(), Columns: h.columnNames(), Records: h.Records, Entities: h.Entities,
		Doubtful: doubtful, LastChange: h.LastChange, CanBeLoaded: s.checkLoadable(h) == nil,
	}, err
}

// Overview describes the set without reading its records.
func (s Set) Overview(ctx context.Context) (o Overview, err error) {
	err = s.read(ctx, func(t *store.Tx, h header) error {
		o, err = s.overview(ctx, t, h)
		return err
	})
	return o, err
}

// List describes the sets of a knowledge base.
func List(ctx context.Context, s *store.Store, knowledgeBase string) (all []Overview, err error) {
	err = s.Read(ctx, func(t *store.Tx) error {
		sets, err := t.EntitySets(ctx, knowledgeBase)
		all = make([]Overview, len(sets))
		for i := 0; i < len(sets) && err == nil; i++ {
			var h header
			if h, err = decode(sets[i]); err == nil {
				all[i], err = Set{}.overview(ctx, t, h)
			}
		}
		return err
	})
	return all, err
}

// Doubt is two records of one entity that clearly disagree, and about which nothing is decided.
type Doubt struct {
	EntityID  int64
	Records   [2]Record
	Disagrees map[string]bool // by column
}

// Doubts returns one for each of the next doubtful entities, in the order of their ids.
func (s Set) Doubts(ctx context.Context, after int64, most int) (doubts []Doubt, err error) {
	err = s.read(ctx, func(t *store.Tx, h header) error {
		stored, err := t.Doubts(ctx, h.ID, entity.ID(after), most)
		if err != nil {
			return err
		}
		var keys []string
		for _, d := range stored {
			keys = append(keys, d.A, d.B)
		}
		members, err := t.MembersByKey(ctx, h.ID, keys)
		byKey := map[string]Record{}
		for _, m := range members {
			byKey[m.Key] = h.recordOf(m)
		}
		doubts = make([]Doubt, len(stored))
		for i, d := range stored {
			doubts[i] = Doubt{int64(d.Entity), [2]Record{byKey[d.A], byKey[d.B]}, map[string]bool{}}
			for column, c := range h.Columns {
				doubts[i].Disagrees[c.Column] = d.Columns>>column&1 != 0
			}
		}
		return err
	})
	return doubts, err
}
