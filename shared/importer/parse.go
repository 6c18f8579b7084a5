package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// parser turns cells into what a row says. It applies the rules that need no
// other row.
type parser struct {
	columns
	header         []string
	numbered       bool
	checker        *typed.Checker
	removing       bool // types and rules do not matter to a value that is deleted
	origin         origin
	hasListsAsText bool

	nullText  []string
	typeNames bool
	separator string  // between the synonyms in one cell; "" for none
	implied   kb.Type // of a value with no synonym, if there is no type column

	names     []string // of the current row
	untrimmed []string // the same with their invisible ends, if removing

	lastBadType string // and its flaw, since a wrong column gives every row the same
	lastBadFlaw rowFlaw

	invisible table.Notice // values that look like others, and are not
	reread    table.Notice // numbers that an export means otherwise than decimal_mark does
	overruled table.Notice // values that are called Error or Invalid, and have a synonym
}

// origin says who has written a file. We write numbers with a decimal point, whatever the settings say.
type origin uint8

const (
	unknownOrigin  origin = iota
	exportedOrigin        // it has the header of our exports
	cleansedOrigin
)

func (p *parser) warnings() []problem.Message {
	return table.Warnings(p.invisible, p.reread, p.overruled)
}

func (p *parser) layout() ([]string, columns) { return p.header, p.columns }

func (p *parser) parse(row *table.Row) (parsed plan.Row, flaw rowFlaw) {
	if flaw := p.checkShape(row); flaw.exists() {
		return parsed, flaw
	}
	leading := p.value
	if flaw := p.collectNames(row); flaw.exists() {
		return parsed, flaw
	}
	named := len(p.names)
	if flaw := p.collect(row, p.correctTo); flaw.exists() {
		return parsed, flaw
	}
	if corrects := len(p.names) > named; corrects {
		if named > 1 {
			return parsed, flawIn(p.correctTo, problem.Plain(
				"the row has both a synonym and a CorrectTo, and a synonym cannot have synonyms: clear one"))
		}
		leading = p.correctTo
		slices.Reverse(p.names)
		slices.Reverse(p.untrimmed)
		parsed.Doubted = table.IsPlaceholder(p.names[0])
	}
	parsed.Value, parsed.Type = p.names[0], p.implied
	parsed.Synonyms = p.names[1:]
	if p.removing && !slices.Equal(p.names, p.untrimmed) {
		parsed.Untrimmed = p.untrimmed
	}
	if !p.removing && !text.IsNull(parsed.Value) && slices.ContainsFunc(parsed.Synonyms, text.IsNull) {
		return parsed, flawIn(p.holding(row.Cells, text.Null), problem.Plain(typed.NullIsNoSynonym))
	}
	if len(parsed.Synonyms) == 0 && p.kind != unmapped {
		var known bool
		if parsed.Type, known = parseType(row.Cell(p.kind), p.typeNames); !known && !p.removing {
			p.respell(row, leading, parsed.Value)
			return parsed, p.flawInType(row.Cell(p.kind))
		}
	}
	if p.typeNames && named > 1 {
		p.noteOverruledType(row, parsed.Value)
	}
	if parsed.Type == kb.Correct {
		flaw = p.canonicalize(&parsed, row, leading)
	}
	return parsed, flaw
}

func (p *parser) checkShape(row *table.Row) rowFlaw {
	switch {
	case row.Flaw != nil:
		return flawIn(rejects.Misplaced, row.Flaw)
	case !p.wide && p.repeatsHeader(row):
		return flawIn(unmapped, problem.Plain("the row repeats the header: remove it"))
	}
	return rowFlaw{}
}

// repeatsHeader spots two joined files, where "Synonym" would become a synonym.
// In a file of one column only a BOM tells the header from a value.
func (p *parser) repeatsHeader(row *table.Row) bool {
	if p.numbered || len(p.header) <= 1 && !strings.HasPrefix(strings.TrimLeft(row.Cell(0), "\x1a"), "\ufeff") {
		return false
	}
	return strings.EqualFold(strings.Trim(row.Cell(p.value), "\x1a\ufeff \""), strings.TrimSpace(p.header[p.value])) &&
		slices.EqualFunc(row.Cells[1:max(row.Width(), 1)], p.header[1:], table.SameColumn)
}

func (p *parser) collectNames(row *table.Row) (flaw rowFlaw) {
	p.names = p.names[:0]
	p.untrimmed = p.untrimmed[:0]
	if flaw = p.collect(row, p.value); !flaw.exists() && len(p.names) == 0 {
		return flawIn(p.value, problem.Plain("the leading value is blank: fill it in, or remove the row"))
	}
	for i := 1; p.wide && i < len(row.Cells) && !flaw.exists(); i++ {
		flaw = p.collectSynonyms(row, i)
	}
	for i := 0; i < len(p.synonyms) && !flaw.exists(); i++ {
		flaw = p.collectSynonyms(row, p.synonyms[i])
	}
	return flaw
}

// collect adds a column's value to names, unless it is blank.
func (p *parser) collect(row *table.Row, column int) rowFlaw {
	cell := row.Cell(column)
	if cell == "" {
		return rowFlaw{}
	}
	if why := row.Unusable(column); why != "" {
		return flawIn(column, problem.Plain(why))
	}
	return p.collectText(cell, row.Line, column)
}

func (p *parser) collectText(cell string, line, column int) rowFlaw {
	value := text.Clean(cell)
	if p.removing {
		value = cmp.Or(value, text.Normalize(cell))
	}
	if value == "" {
		return rowFlaw{}
	}
	if err := text.Check(value); err != nil {
		return flawIn(column, problem.MessageOf(err))
	}
	if text.HasInvisible(value) && !p.removing && p.invisible.Count() {
		p.invisible.First = problem.Say(
			"line %d: %s has a no-break space, a line break or an invisible character inside: retype it, "+
				"unless that is meant", line, text.Quote(value))
	}
	p.names = append(p.names, value)
	if p.removing {
		p.untrimmed = append(p.untrimmed, text.Normalize(cell))
	}
	return rowFlaw{}
}

// respell puts a number that is known to have a decimal point into the import's notation.
// It also changes the row, so that the number keeps its meaning among the rejected rows.
func (p *parser) respell(row *table.Row, column int, written string) string {
	if row.Kind(column) != table.Number && !p.isExportedNumber(written, row.Line) {
		return written
	}
	row.Cells[column] = p.checker.Respell(written)
	return row.Cells[column]
}

// canonicalize checks a Correct value against the domain's type and rules, and puts it in its canonical form.
func (p *parser) canonicalize(parsed *plan.Row, row *table.Row, column int) rowFlaw {
	written := parsed.Value
	value, err := p.checker.Canonical(p.respell(row, column, written))
	if err == nil && !p.removing {
		err = p.checker.CheckRules(value)
	}
	switch {
	case err != nil && p.removing && !errors.Is(err, typed.ErrAmbiguous):
		return rowFlaw{} // it can still be an Error value
	case err != nil:
		return flawIn(column, problem.MessageOf(err))
	case value != written:
		parsed.Value, parsed.AsWritten = value, written
		for i, synonym := range parsed.Synonyms {
			if strings.EqualFold(synonym, written) {
				parsed.Synonyms[i] = value // still the same value as its leading one
			}
		}
	}
	return rowFlaw{}
}

// isExportedNumber reports whether value has a decimal point because we wrote it.
func (p *parser) isExportedNumber(value string, line int) bool {
	if p.origin == unknownOrigin || !p.checker.IsCanonical(value) {
		return false
	}
	if other, err := p.checker.Canonical(value); err == nil && other != value && p.reread.Count() {
		why := problem.Say("the file has the header of an export: rename a column if %s is to apply",
			problem.DecimalMark)
		if p.origin == cleansedOrigin {
			why = problem.Plain("cleansing writes numbers with a decimal point")
		}
		p.reread.First = problem.Say("line %d: %s is read as a fraction, and not as %s, because %s",
			line, text.Quote(value), other, why)
	}
	return true
}

func (p *parser) flawInType(cell string) rowFlaw {
	if !p.lastBadFlaw.exists() || cell != p.lastBadType {
		p.lastBadType, p.lastBadFlaw = strings.Clone(cell), flawIn(p.kind, badType(cell))
	}
	return p.lastBadFlaw
}
