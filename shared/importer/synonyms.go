package importer

import (
	"encoding/json"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// collectSynonyms adds a cell's synonyms to names. A cell may have several, as a list or between separators.
func (p *parser) collectSynonyms(row *table.Row, column int) (flaw rowFlaw) {
	var parts []string
	switch cell, kind := row.Cell(column), row.Kind(column); {
	case kind == table.Nested && strings.HasPrefix(cell, "["), p.isRejects && isWrittenAsList(cell):
		if json.Unmarshal([]byte(cell), &parts) != nil {
			return flawIn(column, problem.Say(`%s is no list of texts: write synonyms like ["US", "USA"]`, text.Quote(cell)))
		}
	case kind == table.Text && p.separator != "":
		parts = strings.Split(cell, p.separator)
	default:
		return p.collect(row, column)
	}
	for i := 0; i < len(parts) && !flaw.exists(); i++ {
		flaw = p.collectText(parts[i], row.Line, column)
	}
	return flaw
}

// isWrittenAsList recognizes a JSON or Parquet list that has been written as text, as it is in a rejects file.
func isWrittenAsList(cell string) bool {
	inside, isList := strings.CutPrefix(text.TrimEnds(cell), "[")
	inside = strings.TrimSpace(inside)
	return isList && (inside == "]" || strings.HasPrefix(inside, `"`) || strings.HasPrefix(inside, "null") && json.Valid([]byte(cell)))
}
