// Package rules says what a run may touch in an entity set, which id each group of records gets,
// and what follows from people's decisions. It does no I/O.
package rules

import (
	"dqs/shared/internal/matching/cluster"
	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/matching/linkage"
)

// Update is one change of a set, by a run or by decisions.
type Update struct {
	Records []entity.Record // as the set is to have them; for decisions alone, those of the entities concerned
	Removed []entity.Record

	Decisions *Decisions        // that hold afterwards
	Made      []entity.Decision // just now
	Withdrawn []entity.Decision

	Rematch bool
}

// Earlier says which records matching may move. An entity is loosened if it loses or changes a record, or a
// decision about it is withdrawn. Every other entity stays whole, and grows only through a new or changed record.
func (u Update) Earlier() linkage.Earlier {
	e := linkage.Earlier{Groups: make([]linkage.Row, len(u.Records)), Freedoms: make([]linkage.Freedom, len(u.Records))}
	e.Together, e.Apart = u.Decisions.among(u.Records)
	groups, firstRows := cluster.NewSets(len(u.Records)), make(map[entity.ID]uint32, len(u.Records))
	loosened := map[entity.ID]bool{}
	for row, r := range u.Records {
		if r.IsFresh() || u.Rematch {
			e.Freedoms[row], loosened[r.Entity] = linkage.Fresh, true
		} else if first, isSeen := firstRows[r.Entity]; isSeen {
			groups.Join(first, uint32(row))
		} else {
			firstRows[r.Entity] = uint32(row)
		}
	}
	for _, r := range u.Removed {
		loosened[r.Entity] = true
	}
	for _, entities := range u.entitiesOf(u.Withdrawn) {
		var rows []uint32
		for _, id := range entities {
			if first, isSeen := firstRows[id]; isSeen {
				rows, loosened[id] = append(rows, first), true
				groups.Join(groups.Find(rows[0]), groups.Find(first)) // so that they may merge again
			}
		}
	}
	for row, r := range u.Records {
		if e.Groups[row] = groups.Find(uint32(row)); e.Freedoms[row] == linkage.Fixed && loosened[r.Entity] {
			e.Freedoms[row] = linkage.Loosened
		}
	}
	return e
}

// entitiesOf returns, for each decision, the entities of the records that it is about, directly or through others.
func (u Update) entitiesOf(decisions []entity.Decision) [][]entity.ID {
	if len(decisions) == 0 {
		return nil
	}
	byKey := map[string]entity.ID{}
	for _, decision := range decisions {
		for _, key := range []string{decision.A, decision.B} {
			if _, isListed := byKey[key]; !isListed {
				for _, same := range u.Decisions.SameAs(key) {
					byKey[same] = 0
				}
			}
		}
	}
	for _, r := range u.Records {
		if _, isListed := byKey[r.Key]; isListed {
			byKey[r.Key] = r.Entity
		}
	}
	all, standIns := make([][]entity.ID, len(decisions)), standIns{byKey, map[string][]entity.ID{}}
	for i, decision := range decisions {
		for _, key := range []string{decision.A, decision.B} {
			if byKey[key] != 0 {
				all[i] = append(all[i], byKey[key])
			} else {
				all[i] = append(all[i], standIns.of(u.Decisions.SameAs(key))...)
			}
		}
	}
	return all
}

// standIns finds the entities that a missing record is decided to be the same as.
type standIns struct {
	byKey    map[string]entity.ID
	byCircle map[string][]entity.ID // by its first key
}

// of returns all of a circle's entities the first time, and then only one, so that a large circle stays cheap.
func (s standIns) of(circle []string) []entity.ID {
	ids, isSeen := s.byCircle[circle[0]]
	if isSeen {
		return ids[:min(len(ids), 1)]
	}
	for _, key := range circle {
		if s.byKey[key] != 0 {
			ids = append(ids, s.byKey[key])
		}
	}
	s.byCircle[circle[0]] = ids
	return ids
}
