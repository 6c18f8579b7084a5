package importer

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
)

// collectSynonyms adds a cell's synonyms to names. A cell may have several, as a list or between separators.
func (p *parser) collectSynonyms(row *table.Row, column int) (flaw rowFlaw) {
	var parts []string
	switch cell, kind := row.Cell(column), row.Kind(column); {
	case kind == table.Nested && strings.HasPrefix(cell, "["), p.hasListsAsText && isWrittenAsList(cell):
		if json.Unmarshal([]byte(cell), &parts) != nil {
			// These words also mark the cell as a list when the rejects file comes back.
			return flawIn(column, problem.Say(
				`%s is a JSON object or array, and no list of texts: write synonyms like ["US", "USA"]`,
				text.Quote(cell)))
		}
	case kind == table.Text && p.separator != "":
		parts = strings.Split(cell, p.separator)
	default:
		return p.collect(row, column)
	}
	for i := 0; i < len(parts) && !flaw.exists(); i++ {
		if !slices.Contains(p.nullText, text.TrimEnds(parts[i])) {
			flaw = p.collectText(parts[i], row.Line, column)
		}
	}
	return flaw
}

// isWrittenAsList recognizes a JSON or Parquet list that has been written as text, as it is in a rejects file.
func isWrittenAsList(cell string) bool {
	inside, isList := strings.CutPrefix(text.TrimEnds(cell), "[")
	inside = strings.TrimSpace(inside)
	return isList && (inside == "]" || strings.HasPrefix(inside, `"`) ||
		strings.HasPrefix(inside, "null") && json.Valid([]byte(cell)))
}

var rejectsWithoutLists = regexp.MustCompile(`(?i)(^query|\.(csv|tsv|txt|xls[xm])(\.gz)?)$`)

// mayHaveHadLists takes the name of a rejects file, which starts with the name of its original.
func mayHaveHadLists(rejectsName string) bool {
	original, _, hasOriginal := strings.Cut(rejectsName, ".rejected-")
	return !hasOriginal || !rejectsWithoutLists.MatchString(original)
}
