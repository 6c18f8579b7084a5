package main

import (
	"dqs/shared/entities"
	"dqs/shared/match"
	"dqs/shared/tables"
	"fmt"
)

// entityRunFlags are those of a match whose rows go into an entity set.
type entityRunFlags struct {
	Entities nonEmpty `group:"Entities" placeholder:"NAME" help:"Remember the rows in this entity set of the knowledge base, and add EntityId, an id that lasts."`
	Key      string   `group:"Entities" placeholder:"COLUMN" help:"The column that has each record's own key."`
	Mode     string   `group:"Entities" enum:",add,replace,remove" default:"" placeholder:"MODE" help:"add (default) adds and updates records, replace also removes those that are missing, and remove deletes the listed keys."`
	Rematch  bool     `group:"Entities" help:"Match all of the set's records again, and keep every id that can be kept. Other options for matching need this."`
	DryRun   bool     `group:"Entities" help:"List the merges and splits that the run would make, and change nothing."`
}

func (c *matchCommand) checkEntityFlags() error {
	switch {
	case c.Entities == "" && c.entityRunFlags != (entityRunFlags{}):
		return usageError("--key, --mode, --rematch and --dry-run are for an entity set: name it with --entities")
	case c.Entities == "":
		return nil
	case c.KB == "" || c.Key == "":
		return usageError("--entities needs --kb, and --key for the column that has each record's key")
	case c.With+c.WithQuery != "":
		return usageError(
			"--entities goes with neither --with nor --with-query: add the second file by a run of its own")
	case c.DryRun && c.Into+c.SurvivorsInto != "":
		return usageError("--dry-run changes no table: leave out --into and --survivors-into")
	case c.AllowShrink && c.Mode != "replace" && c.IfExists != tables.Replace:
		return usageError("--allow-shrink goes with --mode replace, or with --if-exists replace")
	}
	return nil
}

// ofTables returns the table flags, without --allow-shrink if that flag is meant only for the entity set.
func (c *matchCommand) ofTables() tableFlags {
	flags := c.tableFlags
	flags.AllowShrink = c.AllowShrink && (c.Entities == "" || c.IfExists == tables.Replace)
	return flags
}

// explainLate is for an output that has failed after the set was changed.
func explainLate(err error, changed *entities.Summary) error {
	if changed == nil || changed.DryRun {
		return err
	}
	return fmt.Errorf("%w. The set %q has taken the rows all the same, so repeating the run gives the same ids",
		err, changed.Name)
}

// writesRows is false for a dry run that is given no file for them.
func (c *matchCommand) writesRows() bool { return !c.DryRun || c.Output != "" }

func (c *matchCommand) entities() *match.Entities {
	if c.Entities == "" {
		return nil
	}
	return &match.Entities{
		Name: string(c.Entities), Key: unescaped(c.Key), Mode: c.Mode, AllowShrink: c.AllowShrink,
		Rematch: c.Rematch, DryRun: c.DryRun, Actor: actor(),
	}
}

func (p page) entityRun(s *entities.Summary) {
	if s == nil {
		return
	}
	p.line("Records of %s: %d added, %d changed, %d removed. Merges: %d. Splits: %d.",
		s.Name, s.Added, s.Changed, s.Removed, s.Merges, s.Splits)
	if !s.DryRun {
		p.line("The set now has %d records in %d entities.", s.Records, s.Entities)
		if len(s.Changes) > 0 {
			p.line("To list the merges and splits, use dqs entity changes --after %d.", s.Changes[0].Number-1)
		}
		return
	}
	for _, change := range s.Changes {
		p.line("  %s", describeEntityChange(change))
	}
	p.line("The set would have %d records in %d entities. This was a dry run, so nothing is changed.",
		s.Records, s.Entities)
}
