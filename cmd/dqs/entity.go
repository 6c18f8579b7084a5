package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/entities"
)

type entityCommands struct {
	Show      showEntityCommand    `cmd:"" help:"Show the records of an entity."`
	Find      findEntityCommand    `cmd:"" help:"List the entities that a record would match, the best first."`
	Same      sameCommand          `cmd:"" help:"Decide that two records are the same thing."`
	Apart     apartCommand         `cmd:"" help:"Decide that two records are different things."`
	Undecide  undecideCommand      `cmd:"" help:"Withdraw the decision about two records, and match them again."`
	Decisions decisionsCommand     `cmd:"" help:"List the decisions, write them to a file, or load such a file."`
	Changes   entityChangesCommand `cmd:"" help:"List the merges and splits, with their causes."`
	Drop      dropEntitiesCommand  `cmd:"" help:"Delete the set, with its records and decisions."`
}

type setFlags struct {
	kbFlag
	Entities string `required:"" placeholder:"NAME" help:"The entity set."`
}

// withSet gives a script the code and the reason of any problem.
func (f setFlags) withSet(ctx context.Context, a *app, access catalog.Options, work func(*entities.Set) error) error {
	return a.reportProblem(a.with(ctx, access, func(store *catalog.Catalog) error {
		return work(entities.Named(store, f.KB, f.Entities))
	}))
}

type showEntityCommand struct {
	Key string `arg:"" optional:"" help:"The key of one of its records."`
	ID  *int64 `placeholder:"N" help:"The entity's id, in place of a key. An id that was merged leads to its successor."`
	setFlags
}

func (c *showEntityCommand) Run(ctx context.Context, a *app) error {
	if (c.Key == "") == (c.ID == nil) {
		return usageError("give either a record's key or --id")
	}
	return c.withSet(ctx, a, toRead, func(set *entities.Set) (err error) {
		var e entities.Entity
		if c.ID != nil {
			e, err = set.Entity(ctx, *c.ID)
		} else {
			e, err = set.EntityOf(ctx, c.Key)
		}
		if err != nil {
			return err
		}
		return report(a, e, func(p page) {
			if c.ID != nil && *c.ID != e.EntityID {
				p.line("Entity %d was merged into %d.", *c.ID, e.EntityID)
			}
			p.line("Entity %d. Records: %d.", e.EntityID, len(e.Records))
			p.table(func(t page) {
				t.cells(append([]string{"KEY"}, e.Columns...))
				for _, r := range e.Records {
					t.cells(cellsOf(r, e.Columns))
				}
			})
		})
	})
}

func cellsOf(r entities.Record, columns []string) []string {
	cells := []string{r.Key}
	for _, column := range columns {
		cells = append(cells, r.Fields[column])
	}
	return cells
}

type findEntityCommand struct {
	setFlags
	Field []string `required:"" sep:"none" placeholder:"COLUMN=TEXT" help:"A cell of the record; may be repeated. A column that is left out is blank. Write \\= for a = in the column's name."`
	Limit int      `default:"10" placeholder:"N" help:"The most entities to list (default 10)."`
}

var fieldForm = regexp.MustCompile(`(?s)^((?:\\=|[^=])+)=(.*)$`)

func (c *findEntityCommand) fields() (map[string]string, error) {
	fields := map[string]string{}
	for _, field := range c.Field {
		parts := fieldForm.FindStringSubmatch(field)
		if parts == nil {
			return nil, usageError(fmt.Sprintf("--field takes COLUMN=TEXT, not %q", field))
		}
		if _, isRepeated := fields[unescaped(parts[1])]; isRepeated {
			return nil, usageError(fmt.Sprintf("--field names %q twice", parts[1]))
		}
		fields[unescaped(parts[1])] = parts[2]
	}
	return fields, nil
}

func (c *findEntityCommand) Run(ctx context.Context, a *app) error {
	fields, err := c.fields()
	if err != nil || c.Limit < 1 {
		return cmp.Or[error](err, usageError("--limit takes a number from 1"))
	}
	return c.withSet(ctx, a, toRead, func(set *entities.Set) (err error) {
		var found struct {
			Matches []entities.Match `json:"matches"`
		}
		if found.Matches, err = set.Find(ctx, fields, c.Limit); err != nil {
			return err
		}
		return report(a, found, func(p page) { p.entityMatches(found.Matches) })
	})
}

func (p page) entityMatches(matches []entities.Match) {
	if len(matches) == 0 {
		p.line("No entity matches. A few fields may say too little for a match.")
		return
	}
	columns := slices.Sorted(maps.Keys(matches[0].Fields))
	p.table(func(t page) {
		t.cells(append([]string{"ENTITY", "SCORE", "KEY"}, columns...))
		for _, m := range matches {
			t.cells(append([]string{fmt.Sprint(m.EntityID), fmt.Sprint(m.Score)}, cellsOf(m.Record, columns)...))
		}
	})
}

type entityChangesCommand struct {
	setFlags
	After int64 `placeholder:"N" help:"Only the changes after the one with this number."`
}

func (c *entityChangesCommand) Run(ctx context.Context, a *app) error {
	return c.withSet(ctx, a, toRead, func(set *entities.Set) (err error) {
		var log struct {
			Changes []entities.Change `json:"changes"`
		}
		if log.Changes, err = set.Changes(ctx, c.After, math.MaxInt32); err != nil {
			return err
		}
		return report(a, log, func(p page) {
			if len(log.Changes) == 0 {
				p.line("There is no merge or split to list.")
				return
			}
			p.table(func(t page) {
				t.line("NUMBER\tAT\tBY\tCHANGE")
				for _, change := range log.Changes {
					t.line("%d\t%s\t%s\t%s", change.Number, when(change.At), change.By, describeEntityChange(change))
				}
			})
		})
	})
}

func describeEntityChange(c entities.Change) string {
	target := "a new entity"
	if c.EntityID != 0 {
		target = fmt.Sprint("entity ", c.EntityID)
	}
	what := fmt.Sprintf("merge: entity %d into %s", c.OldID, target)
	if c.Kind == "split" {
		what = fmt.Sprintf("split: %d of the records of entity %d went to %s", c.Records, c.OldID, target)
	}
	switch len(c.Keys) {
	case 1:
		return fmt.Sprintf("%s, after %q was %s", what, c.Keys[0], c.Cause)
	case 2:
		return fmt.Sprintf("%s, after %q and %q were %s", what, c.Keys[0], c.Keys[1], c.Cause)
	}
	return what + ", after the set was " + c.Cause
}

type dropEntitiesCommand struct {
	setFlags
	Yes bool `help:"Confirm it. Other tables may hold the set's ids, and a new set of this name gets new ones."`
}

func (c *dropEntitiesCommand) Run(ctx context.Context, a *app) error {
	if !c.Yes {
		return usageError("this deletes the set's records, ids and decisions for good: add --yes if that is meant")
	}
	return c.withSet(ctx, a, toChange, func(set *entities.Set) error {
		name, err := set.Drop(ctx)
		if err != nil {
			return err
		}
		dropped := struct {
			Name    string `json:"name"`
			Dropped bool   `json:"dropped"`
		}{name, true}
		return report(a, dropped, func(p page) { p.line("Deleted the entity set %s.", name) })
	})
}
