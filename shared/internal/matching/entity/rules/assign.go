package rules

import (
	"cmp"
	"dqs/shared/internal/matching/entity"
	"slices"
)

// Outcome is what an Update comes to.
type Outcome struct {
	IDs     []entity.ID // by record
	Changes []entity.Change
	NextID  entity.ID
	// Gain is how many more entities there are than before.
	Gain int
}

// part is the records of one entity that are in one group afterwards.
type part struct {
	id      entity.ID
	group   uint32
	records int
	oldest  int64
}

// Assign takes each record's group, as the position of its first record, and gives the groups their ids.
//
// Of an entity's parts the largest inherits its id, or else the one with the oldest record.
// A group that inherits several ids keeps the oldest, and one that inherits none gets a new one.
func (u Update) Assign(groups []uint32, next entity.ID) Outcome {
	parts := u.parts(groups)
	isHeir := func(i int) bool { return i == 0 || parts[i].id != parts[i-1].id }
	o := Outcome{IDs: make([]entity.ID, len(groups)), NextID: next}
	for i, p := range parts {
		if isHeir(i) {
			o.Gain--
			o.IDs[p.group] = cmp.Or(o.IDs[p.group], p.id)
		}
	}
	for row, group := range groups {
		if int(group) == row {
			if o.Gain++; o.IDs[row] == 0 {
				o.IDs[row], o.NextID = o.NextID, o.NextID+1
			}
		}
		o.IDs[row] = o.IDs[group]
	}
	o.Gain -= u.vanished(parts)
	causes := u.causes(groups)
	for i, p := range parts {
		change := entity.Change{Kind: entity.Split, Old: p.id, New: o.IDs[p.group], Records: p.records}
		if isHeir(i) {
			change.Kind = entity.Merge
		}
		if change.New != change.Old {
			change.Cause = causes.of(change.Kind, p)
			o.Changes = append(o.Changes, change)
		}
	}
	// An entity splits first, and then its largest part may merge.
	slices.SortStableFunc(o.Changes, func(a, b entity.Change) int { return cmp.Compare(b.Kind, a.Kind) })
	return o
}

// parts returns the parts sorted by entity, oldest first. Within an entity, the part that inherits its id comes first.
func (u Update) parts(groups []uint32) (parts []part) {
	for row, r := range u.Records {
		if r.Entity != 0 {
			parts = append(parts, part{r.Entity, groups[row], 1, r.Number})
		}
	}
	slices.SortFunc(parts, func(a, b part) int {
		if a.id != b.id {
			return cmp.Compare(a.id, b.id)
		}
		return cmp.Compare(a.group, b.group)
	})
	joined := parts[:0]
	for _, p := range parts {
		if last := len(joined) - 1; last >= 0 && joined[last].id == p.id && joined[last].group == p.group {
			joined[last].records, joined[last].oldest = joined[last].records+1, min(joined[last].oldest, p.oldest)
		} else {
			joined = append(joined, p)
		}
	}
	slices.SortFunc(joined, func(a, b part) int {
		return cmp.Or(cmp.Compare(a.id, b.id), b.records-a.records, cmp.Compare(a.oldest, b.oldest))
	})
	return joined
}

// vanished counts the entities that have lost all their records.
func (u Update) vanished(parts []part) int {
	gone := map[entity.ID]bool{}
	for _, r := range u.Removed {
		_, remains := slices.BinarySearchFunc(parts, r.Entity, func(p part, id entity.ID) int {
			return cmp.Compare(p.id, id)
		})
		if !remains {
			gone[r.Entity] = true
		}
	}
	return len(gone)
}
