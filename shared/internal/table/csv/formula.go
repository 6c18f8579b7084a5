package csv

import "strings"

// runsAsFormula reports whether a spreadsheet would evaluate cell, looking past
// apostrophes so that adding one and taking it off again never loses any.
// A plain negative number is safe.
func runsAsFormula(cell string) bool {
	for i := range len(cell) {
		switch cell[i] {
		case '\'', ' ':
			continue
		case '=', '+', '@', '\t', '\r':
			return true
		case '-':
			return strings.Trim(cell[i+1:], "0123456789.,") != ""
		}
		break
	}
	return false
}

// isTextFormula knows ="007", by which an export keeps Excel from making a number of it.
func isTextFormula(cell string) bool {
	if len(cell) < len(`=""`) || !strings.HasPrefix(cell, `="`) || !strings.HasSuffix(cell, `"`) {
		return false
	}
	return !strings.Contains(strings.ReplaceAll(cell[2:len(cell)-1], `""`, ""), `"`)
}

// unguard takes off what was put around a cell for a spreadsheet's sake.
func unguard(cell string) string {
	switch {
	case strings.HasPrefix(cell, "'") && runsAsFormula(cell[1:]):
		return cell[1:]
	case isTextFormula(cell):
		return strings.ReplaceAll(cell[2:len(cell)-1], `""`, `"`)
	}
	return cell
}
