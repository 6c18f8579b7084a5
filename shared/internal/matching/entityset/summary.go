package entityset

import (
	"time"

	"dqs/shared/internal/matching/entity"
	"dqs/shared/internal/store"
)

// Summary says what a run or a decision has done to a set.
type Summary struct {
	Name   string `json:"name"`
	DryRun bool   `json:"dryRun,omitempty"`

	// These are of the whole set, afterwards.
	Records  int `json:"records"`
	Entities int `json:"entities"`

	// These count records.
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`

	Merges  int      `json:"merges"`
	Splits  int      `json:"splits"`
	Changes []Change `json:"changes"`
}

// Change is a merge or a split: some records that had one id now have another.
type Change struct {
	Number   int64     `json:"number,omitempty"` // rises; a dry run has none
	Kind     string    `json:"kind"`
	OldID    int64     `json:"oldId"`
	EntityID int64     `json:"entityId,omitempty"` // a dry run has none for an entity that would be new
	Records  int       `json:"records"`
	Cause    string    `json:"cause"`
	Keys     []string  `json:"keys"` // of the record or the decision that is the cause
	By       string    `json:"by"`
	At       time.Time `json:"at"`
}

func changeOf(c store.EntityChange) Change {
	return Change{
		Number: c.Number, Kind: string(c.Kind), OldID: int64(c.Old), EntityID: int64(c.New), Records: c.Records,
		Cause: string(c.Event), Keys: append([]string{}, c.Keys...), By: c.By, At: c.At,
	}
}

func (p *proposal) summarize() {
	s := Summary{Name: p.after.Name, Entities: p.after.Entities, Removed: len(p.update.Removed), Changes: []Change{}}
	for _, r := range p.update.Records {
		if r.Entity == 0 {
			s.Added++
		} else if r.IsChanged {
			s.Changed++
		}
	}
	for _, c := range p.changes {
		if s.Changes = append(s.Changes, changeOf(c)); c.Kind == entity.Merge {
			s.Merges++
		} else {
			s.Splits++
		}
	}
	p.after.Records += s.Added - s.Removed
	s.Records = p.after.Records
	p.result.Summary = s
}
