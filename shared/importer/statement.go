package importer

import (
	"strings"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/kb"
)

// statement is what an import says about values and the definition. By saying it, the import may fix a held one.
type statement struct {
	plan     *plan.Plan
	patch    definition.Patch
	fileName string
}

func (s statement) IsRejectsOf(importID string) bool {
	// An id that a caller chose may be an ordinary word, which any file's name could contain.
	if len(importID) < ledger.IDLength {
		importID = ".rejected-" + importID + "."
	}
	return strings.Contains(s.fileName, importID)
}

func (s statement) StatesValue(before, after kb.Value) bool { return s.plan.States(before, after) }

func (s statement) StatesDefinition(before, after definition.Named) bool {
	return s.patch.States(before, after)
}

// StatesDismissal is false: no file can dismiss a value.
func (statement) StatesDismissal(kb.Dismissal) bool { return false }
