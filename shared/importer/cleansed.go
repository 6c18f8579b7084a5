package importer

import (
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/cleansing/results"
	"dqs/shared/internal/knowledge/plan"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// learner is the parser of a file of cleansing results. It finds out what each row says, and has a parser check that.
type learner struct {
	parser
	at        results.Columns
	statuses  results.Statuses
	isRejects bool
	isKnown   bool         // the current row's status
	status    judge.Status // of the current row

	undecided, blank, guessed int          // the rows that were passed over
	unsure, disagreeing       table.Notice // corrections with no confidence; Correct rows whose output is another value
}

// cleansedName returns "" unless the file is one of cleansing results.
func cleansedName(s kb.Settings) string {
	if isNone(s.Cleansed) {
		return ""
	}
	return string(s.Cleansed)
}

func checkLearning(s kb.Settings, d kb.Definition) error {
	var fault string
	switch {
	case len(d.Fields) > 0:
		fault = "a composite domain cannot learn from cleansing results: learn the domain of each of its fields"
	case s.Mode == kb.Remove || s.Mode == kb.Replace:
		fault = "cleansing results have only the values that were in the data, " +
			"so they can add and update, but not remove or replace"
	case kb.On(s.Wide) || kb.On(s.NoHeader):
		fault = "the columns of cleansing results are found by their names, " +
			"so they need a header, and cannot be read as wide"
	default:
		return nil
	}
	return problem.New(kb.BadSettings, problem.BadMapping, "%s", problem.Plain(fault))
}

func newLearner(rows *table.Table, name string, checker *typed.Checker, isRejects bool) (*learner, error) {
	at, err := results.Find(rows, name)
	if err != nil {
		return nil, err
	}
	if at.Confidence == unmapped {
		rows.Warn(problem.Say("there is no column %s, so corrections that were only guesses are learned too",
			text.Quote(name+"_Confidence")))
	}
	return &learner{at: at, isRejects: isRejects, parser: parser{header: rows.Header, checker: checker}}, nil
}

func (l *learner) layout() ([]string, columns) {
	return l.header, columns{
		value: l.at.Source, kind: l.at.Status, correctTo: l.at.Output, others: []int{l.at.Confidence},
	}
}

func (l *learner) passesOver(row *table.Row) bool {
	if row.Flaw != nil {
		return false // it is rejected, since its cells may be in the wrong columns
	}
	l.status, l.isKnown = l.statuses.Read(row.Cell(l.at.Status))
	switch confidence, isNumber := l.confidence(row); {
	case !l.isKnown:
		return !l.isRejects // where it is a typo in a fix, and the row must stay rejected
	case l.status == judge.New || l.status == judge.Suggested:
		l.undecided++
	case text.Blank(row.Cell(l.at.Source)) || text.IsNull(text.TrimEnds(row.Cell(l.at.Source))):
		l.blank++
	case l.status == judge.Corrected && isNumber && confidence < 1:
		l.guessed++
	default:
		return false
	}
	return true
}

// confidence is 1 for a blank cell. DQS writes 95% as .9500000, and a spreadsheet may save that with a comma.
func (l *learner) confidence(row *table.Row) (_ float64, isNumber bool) {
	cell := text.TrimEnds(row.Cell(l.at.Confidence))
	if cell == "" {
		return 1, true
	}
	digits, isPercent := strings.CutSuffix(cell, "%")
	number, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if isPercent {
		number /= 100
	}
	return number, err == nil && number >= 0 && number <= 1
}

// parse takes a row for which passesOver has just returned false.
func (l *learner) parse(row *table.Row) (plan.Row, rowFlaw) {
	l.columns = columns{value: l.at.Source, kind: unmapped, correctTo: unmapped}
	l.implied, l.origin = kb.Correct, unknownOrigin
	switch {
	case row.Flaw != nil:
		return plan.Row{}, flawIn(rejects.Misplaced, row.Flaw)
	case !l.isKnown:
		return plan.Row{}, flawIn(l.at.Status,
			problem.Say("%s is no status: use Correct, Corrected or Invalid", text.Quote(row.Cell(l.at.Status))))
	case l.status == judge.Correct:
		return l.parseCorrect(row)
	case l.status == judge.Corrected:
		return l.parseCorrected(row)
	}
	l.implied = kb.Invalid
	parsed, flaw := l.parser.parse(row)
	parsed.Value = l.inStoredForm(row, l.at.Source)
	return parsed, flaw
}

func (l *learner) parseCorrect(row *table.Row) (plan.Row, rowFlaw) {
	source, output := text.Clean(row.Cell(l.at.Source)), text.Clean(row.Cell(l.at.Output))
	switch {
	case table.IsPlaceholder(source): // which would make every correction to a null one to this text
		return plan.Row{}, flawIn(l.at.Source, problem.Say("%s is probably no value", text.Quote(source)))
	case strings.EqualFold(source, output):
		l.value = l.at.Output // which has the domain's own spelling
		l.trustOurNumbers()
	case output != "" && l.inStoredForm(row, l.at.Source) != l.inStoredForm(row, l.at.Output) && l.disagreeing.Count():
		l.disagreeing.First = problem.Say("line %d: %s is learned as Correct, although its output is %s",
			row.Line, text.Quote(l.inStoredForm(row, l.at.Source)), text.Quote(output))
	}
	parsed, flaw := l.parser.parse(row)
	flaw.column = l.at.Source // which is read once a fix has made the two differ
	return parsed, flaw
}

func (l *learner) parseCorrected(row *table.Row) (parsed plan.Row, flaw rowFlaw) {
	confidence := row.Cell(l.at.Confidence)
	if _, isNumber := l.confidence(row); !isNumber {
		return parsed, flawIn(l.at.Confidence,
			problem.Say("the confidence %s is no number from 0 to 1", text.Quote(confidence)))
	}
	if l.at.Confidence != unmapped && text.Blank(confidence) && l.unsure.Count() {
		l.unsure.First = problem.Say("line %d: the correction has no confidence, and is learned as a sure one",
			row.Line)
	}
	if text.Blank(row.Cell(l.at.Output)) {
		parsed, flaw = plan.Row{Value: text.Null}, l.collectNames(row)
	} else {
		l.correctTo = l.at.Output
		l.trustOurNumbers()
		parsed, flaw = l.parser.parse(row)
	}
	parsed.Synonyms = []string{l.inStoredForm(row, l.at.Source)}
	return parsed, flaw
}

// trustOurNumbers is for reading an output. In our own results that has a decimal point, whatever the data had.
func (l *learner) trustOurNumbers() {
	if l.at.IsOurs {
		l.origin = cleansedOrigin
	}
}

// inStoredForm returns a number or a date as the domain stores it, so that it is found however a cell writes it.
// Any other text stays as it is.
func (l *learner) inStoredForm(row *table.Row, column int) string {
	cell := text.Clean(row.Cell(column))
	written := cell
	if row.Kind(column) == table.Number {
		written = l.checker.Respell(cell)
	}
	if canonical, err := l.checker.Canonical(written); err == nil {
		return canonical
	}
	return cell
}

func (l *learner) check() error {
	if l.isRejects { // whose unknown statuses are rejected one by one
		return nil
	}
	return l.statuses.Check(l.header[l.at.Status])
}

func (l *learner) warnings() []problem.Message {
	warnings := slices.Concat(l.parser.warnings(), table.Warnings(l.unsure, l.disagreeing),
		l.statuses.Warnings(l.header[l.at.Status]))
	if l.undecided+l.blank+l.guessed == 0 {
		return warnings
	}
	return append(warnings, problem.Say(
		"nothing is learned from rows that are New or Suggested (%d), have a blank source (%d), "+
			"or were corrected by a guess (%d)", l.undecided, l.blank, l.guessed))
}

// warnOfResults is for an import that would take the Invalid rows of cleansing results for Correct values.
func warnOfResults(rows *table.Table, mapped columns) {
	if mapped.value >= len(rows.Header) || mapped.kind != unmapped {
		return
	}
	if name := results.NameWith(rows.Header, rows.Header[mapped.value]); name != "" {
		rows.Warn(problem.Say(
			"these are cleansing results, and their statuses are not read, so Invalid and New rows become "+
				"Correct values. To learn from the statuses, %s %s", problem.SetCleansed, text.Quote(name)))
	}
}
