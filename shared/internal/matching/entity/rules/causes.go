package rules

import "dqs/shared/internal/matching/entity"

// causes has one thing that has touched each entity, and one new or changed record of each group.
type causes struct {
	ofEntities map[entity.ID]entity.Cause
	ofGroups   map[uint32]entity.Record
	isRematch  bool
}

func (u Update) causes(groups []uint32) causes {
	c := causes{map[entity.ID]entity.Cause{}, map[uint32]entity.Record{}, u.Rematch}
	byEvent := map[entity.Event][]entity.Decision{entity.Decided: u.Made, entity.Undecided: u.Withdrawn}
	for event, decisions := range byEvent {
		for i, entities := range u.entitiesOf(decisions) {
			for _, id := range entities {
				c.ofEntities[id] = entity.Cause{Event: event, Keys: []string{decisions[i].A, decisions[i].B}}
			}
		}
	}
	for _, r := range u.Removed {
		c.ofEntities[r.Entity] = entity.Cause{Event: entity.Removed, Keys: []string{r.Key}}
	}
	hasOld := make([]bool, len(groups))
	for row, r := range u.Records {
		hasOld[groups[row]] = hasOld[groups[row]] || r.Entity != 0
	}
	for row, r := range u.Records {
		if r.IsChanged {
			c.ofEntities[r.Entity] = causeOf(r)
		}
		if r.IsFresh() && hasOld[groups[row]] {
			c.ofGroups[groups[row]] = r
		}
	}
	return c
}

func causeOf(fresh entity.Record) entity.Cause {
	if fresh.IsChanged {
		return entity.Cause{Event: entity.Changed, Keys: []string{fresh.Key}}
	}
	return entity.Cause{Event: entity.Added, Keys: []string{fresh.Key}}
}

// of blames a merge on a record that has come into the group, and a split on what has happened to the entity.
func (c causes) of(kind entity.Kind, p part) entity.Cause {
	fresh, hasFresh := c.ofGroups[p.group]
	ofEntity, isTouched := c.ofEntities[p.id]
	switch {
	case c.isRematch:
		return entity.Cause{Event: entity.Rematched}
	case hasFresh && (kind == entity.Merge || !isTouched):
		return causeOf(fresh)
	}
	return ofEntity
}
