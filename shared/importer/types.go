package importer

import (
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

func parseType(cell string, takesNames bool) (kind kb.Type, known bool) {
	cell = text.TrimEnds(cell)
	if cell == "0" || cell == "1" || cell == "2" {
		return kb.Type(cell[0] - '0'), true
	}
	if takesNames {
		if kind, isName := kb.ParseType(cell); isName {
			return kind, true
		}
	}
	if strings.Trim(cell, "0123456789.,+eE-") != "" { // ParseFloat also takes 0x1 and 1_0
		return kb.Correct, false
	}
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err != nil || number != 0 && number != 1 && number != 2 {
		return kb.Correct, false
	}
	return kb.Type(number), true
}

func badType(cell string) problem.Message {
	const remedy = ": use 0 (Correct), 1 (Error) or 2 (Invalid)"
	if text.Blank(cell) {
		return problem.Plain("the type is blank" + remedy)
	}
	message := problem.Plain(text.Quote(cell) + " is not a type" + remedy)
	if _, isName := parseType(cell, true); isName {
		return message.Then(", or %s", problem.SetTypeNames)
	}
	return message
}

// noteOverruledType is for a row with a synonym.
// It says nothing of a number, since SSIS packages put the synonym's type there.
func (p *parser) noteOverruledType(row *table.Row, value string) {
	kind, isType := parseType(row.Cell(p.kind), true)
	_, isNumber := parseType(row.Cell(p.kind), false)
	if isType && !isNumber && kind != kb.Correct && p.overruled.Count() {
		p.overruled.First = problem.Say("line %d: %s is Correct, and not %s, because it has a synonym",
			row.Line, text.Quote(value), kind)
	}
}
