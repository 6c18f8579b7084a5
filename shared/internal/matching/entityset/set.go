// Package entityset keeps the results of matching in the store, so that each real thing has an id that lasts.
// It reads a set, asks packages linkage and rules what is to change, and writes that in one transaction.
package entityset

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"dqs/shared/internal/matching/method"
	"dqs/shared/internal/matching/model"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// MostRecords is the limit for one set.
const MostRecords = 2_000_000

// Set names an entity set, which need not exist. It is safe for concurrent use.
type Set struct {
	store *store.Store
	name  store.SetName

	// MostLoaded, if set, is the most records that can be loaded. An operation that must load a larger set is refused.
	MostLoaded int
}

// Named returns the set of that name.
func Named(s *store.Store, knowledgeBase, name string) Set {
	return Set{store: s, name: store.SetName{KnowledgeBase: text.Normalize(knowledgeBase), Name: text.Normalize(name)}}
}

// setup is how a set is matched. It is stored as JSON.
type setup struct {
	Method  method.Method    `json:"method"`
	Columns []method.Mapping `json:"columns"` // in the order of each record's cells
	Key     string           `json:"key"`     // the column that the keys came from
}

// header is a set's own row.
type header struct {
	store.EntitySet
	setup
	weights *model.Weights // nil unless its method learns them
}

func decode(stored store.EntitySet) (h header, err error) {
	h.EntitySet = stored
	err = cmp.Or(json.Unmarshal([]byte(cmp.Or(stored.Definition, "{}")), &h.setup),
		json.Unmarshal([]byte(cmp.Or(stored.Weights, "null")), &h.weights))
	if err != nil {
		return h, fmt.Errorf("the record of the entity set %s is damaged: %w", text.Quote(stored.Name), err)
	}
	return h, nil
}

func (h header) encoded() (store.EntitySet, error) {
	definition, badSetup := json.Marshal(h.setup)
	weights, badWeights := json.Marshal(h.weights)
	h.Definition, h.Weights = string(definition), string(weights)
	return h.EntitySet, cmp.Or(badSetup, badWeights)
}

func (h header) columnNames() (names []string) {
	for _, c := range h.Columns {
		names = append(names, c.Column)
	}
	return names
}

// read lets work see one state of a set that exists. It may be run more than once.
func (s Set) read(ctx context.Context, work func(*store.Tx, header) error) error {
	return s.store.ReadEntities(ctx, s.name, func(t *store.Tx, stored store.EntitySet) error {
		h, err := s.existing(ctx, t, stored)
		if err != nil {
			return err
		}
		return work(t, h)
	})
}

func (s Set) existing(ctx context.Context, t *store.Tx, stored store.EntitySet) (header, error) {
	if !stored.Exists() {
		return header{}, t.NoSuchSet(ctx, s.name)
	}
	return decode(stored)
}

func (s Set) header(ctx context.Context) (h header, err error) {
	err = s.read(ctx, func(_ *store.Tx, found header) error {
		h = found
		return nil
	})
	return h, err
}

func (s Set) published() method.Knowledge {
	return method.Knowledge{KnowledgeBase: s.name.KnowledgeBase}
}

// plan loads the knowledge for a set's own method.
func (s Set) plan(ctx context.Context, h header, k method.Knowledge) (method.Plan, error) {
	p, err := h.Method.Plan(ctx, s.store, k)
	if err != nil {
		return p, problem.Then(err, ". %s is matched %s. To change that, give a run other options and %s",
			text.Quote(h.Name), h.Method.Describe(), problem.Rematch)
	}
	ordered, areSame := p.InOrderOf(h.Columns)
	if !areSame {
		return p, problem.New(kb.Refused, problem.NeedsRematch,
			"the policy %s now compares %s, and %s has the cells of %s: give a run all the records and %s",
			text.Quote(p.Policy), method.Describe(p.Mappings()), text.Quote(h.Name), method.Describe(h.Columns),
			problem.Rematch)
	}
	return ordered, nil
}

// checkLoadable returns a Problem if the set is too large for an operation that must read all its records.
func (s Set) checkLoadable(h header) error {
	if s.MostLoaded == 0 || h.Records <= s.MostLoaded {
		return nil
	}
	return problem.New(kb.Refused, problem.TooLarge,
		"this needs all the records of %s, which has more than the %d that can be loaded here: use the dqs command",
		text.Quote(h.Name), s.MostLoaded)
}

// checkStillMatchedBy fails if the set's definition has changed since earlier was read. Work that loads its knowledge
// before taking the lock needs this check.
func (h header) checkStillMatchedBy(earlier header) error {
	if h.Definition == earlier.Definition {
		return nil
	}
	return errMoved(h.Name)
}

func errMoved(name string) error {
	return problem.New(kb.Conflict, problem.SetMoved,
		"another run has changed %s meanwhile, so nothing was done: try again", text.Quote(name))
}
