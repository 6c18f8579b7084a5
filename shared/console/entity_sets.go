package console

import (
	"slices"
	"strconv"

	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
)

// entitySet is the one that a page is about.
type entitySet struct {
	entityset.Overview
	set entityset.Set
}

// inSet is a page of the entity set that the address names.
func inSet(serve func(*visit, entitySet) error) func(*visit) error {
	return inBase(func(v *visit) (err error) {
		s := entitySet{set: entityset.Named(store.Behind(v.steward.Catalog), v.base.Name, v.query.Get("set"))}
		s.set.MostLoaded = v.mostLoaded
		if s.Overview, err = s.set.Overview(v.ctx); err != nil {
			return err
		}
		return serve(v, s)
	})
}

func (v *visit) showEntitySets() error {
	sets, err := entityset.List(v.ctx, store.Behind(v.steward.Catalog), v.base.Name)
	if err != nil {
		return err
	}
	return render(v, "entity-sets", "Entities", sets)
}

type entitySetView struct {
	entitySet
	Fields     []searchField
	IsSearched bool
	HasMore    bool // than those that were found
	Found      []entityset.Match
	Changes    []entityset.Change // the latest first
}

type searchField struct{ Column, Name, Text string }

func (v *visit) showEntitySet(s entitySet) (err error) {
	const mostFound, mostChanges = 20, 20
	view := entitySetView{entitySet: s}
	query := entityset.Query{Fields: map[string]string{}, Limit: mostFound + 1, AlsoNear: true}
	for i, column := range s.Columns {
		field := searchField{Column: column, Name: "field." + strconv.Itoa(i)}
		field.Text = v.query.Get(field.Name)
		view.Fields, query.Fields[column] = append(view.Fields, field), field.Text
	}
	view.IsSearched = slices.ContainsFunc(view.Fields, func(f searchField) bool { return !text.Blank(f.Text) })
	if view.IsSearched {
		view.Found, err = s.set.Find(v.ctx, &v.loadedSets, query)
		view.Found, view.HasMore = view.Found[:min(len(view.Found), mostFound)], len(view.Found) > mostFound
	} else {
		view.Changes, err = s.set.Changes(v.ctx, s.LastChange-mostChanges, mostChanges)
		slices.Reverse(view.Changes)
	}
	if err != nil {
		return err
	}
	return render(v, "entity-set", s.Name, view)
}

// joinFound joins a record that a search has found to the record on whose page the search began.
func (v *visit) joinFound(s entitySet) error {
	key := v.query.Get("join")
	_, err := s.set.Decide(v.ctx, v.session.Name, entityset.Decision{Keys: [2]string{key, v.field("key")}, Same: true})
	if err != nil {
		return v.retry(err, func() error { return v.showEntitySet(s) })
	}
	return v.goToEntityOf(s, key, "joined")
}

// goToEntityOf goes by a key, since the entity's id may just have changed.
func (v *visit) goToEntityOf(s entitySet, key, notice string) error {
	return v.goTo(v.address("/entities/entity", "set", s.Name, "key", key, noticeKey, notice))
}
