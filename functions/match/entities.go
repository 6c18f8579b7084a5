package main

import (
	"dqs/functions/internal/data"
	"dqs/functions/internal/fault"
	"dqs/shared/match"
	"dqs/shared/tables"
)

// mostListedChanges keeps an answer within the 256 KiB of a state machine.
const mostListedChanges = 100

func (c call) checkEntities() error {
	switch {
	case c.Entities == nil && (c.KeyColumn != "" || c.Mode != "" || c.Rematch || c.DryRun):
		return fault.InvalidEvent.Errorf(
			`"keyColumn", "mode", "rematch" and "dryRun" need a set: name it with "entities"`)
	case c.Entities == nil:
		return nil
	case c.KnowledgeBase == "" || c.KeyColumn == "":
		return fault.InvalidEvent.Errorf(
			`"entities" needs "knowledgeBase", and "keyColumn" for the column with each record's key`)
	case c.DryRun && c.Into+c.SurvivorsInto != "":
		return fault.InvalidEvent.Errorf(`"dryRun" changes no table: leave out "into" and "survivorsInto"`)
	}
	return nil
}

// ofTables returns the table keys, without "allowShrink" if that key is meant only for the entity set.
func (c call) ofTables() data.Keys {
	keys := c.Keys
	keys.AllowShrink = c.AllowShrink && (c.Mode != "replace" || c.IfExists == tables.Replace)
	return keys
}

func (c call) entities() *match.Entities {
	if c.Entities == nil {
		return nil
	}
	return &match.Entities{
		Name: *c.Entities, Key: c.KeyColumn, Mode: c.Mode, AllowShrink: c.AllowShrink,
		Rematch: c.Rematch, DryRun: c.DryRun, Actor: "match function",
	}
}

// withChanges cuts the list of merges and splits. The log gets none, since they name records by their keys.
func (r response) withChanges(most int) response {
	if r.Entities != nil {
		r.Entities = new(*r.Entities)
		r.Entities.Changes = r.Entities.Changes[:min(len(r.Entities.Changes), most)]
	}
	return r
}
