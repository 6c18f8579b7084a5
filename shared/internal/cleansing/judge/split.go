package judge

import (
	"slices"
	"strings"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
)

// splitter finds a composite's fields in one cell, by the values that it knows.
type splitter struct {
	*group
	splits map[string]split // recent ones
}

func newSplitter(g *group) *splitter {
	g.mapped = g.domain.Composite.AllFields()
	return &splitter{group: g, splits: map[string]split{}}
}

// verdict splits a cell and returns the worst of its fields' verdicts. It appends the fields' outputs to parts.
func (s *splitter) verdict(cell Cell, parts []string) (Verdict, []string) {
	none := parts
	for range s.judges {
		none = append(none, "")
	}
	value := text.Clean(cell.Text)
	switch {
	case cell.Unusable != "":
		return invalid(cell.Text, cell.Unusable), none
	case (value == "" || text.IsNull(value)) && s.isRequired():
		v := invalid(cell.Text, "blank, and the domain requires a value")
		v.IsBlank = true
		return v, none
	case value == "":
		return Verdict{Status: Correct, IsBlank: true, Output: cell.Text, Confidence: "1", Reason: "blank"}, none
	case text.IsNull(value):
		return Verdict{Status: Corrected, IsBlank: true, Confidence: "1", Reason: "stands for no value"}, none
	}
	found, isRecent := s.splits[value]
	if !isRecent {
		value = strings.Clone(value)
		found = s.split(value)
		remember(s.splits, value, found)
	}
	if found.doubt != "" {
		return Verdict{Status: New, Output: cell.Text, Confidence: "0", Reason: found.doubt}, none
	}
	var cells [typed.MostFields]Cell
	for field := range s.judges {
		cells[field].Text = found.cells[field]
	}
	answer := s.judge(&cells)
	for field := range s.judges {
		parts = append(parts, answer.verdicts[field].Output)
	}
	return s.sum(cell.Text, &answer.verdicts), parts
}

func (s *splitter) isRequired() bool {
	return s.domain.Definition.Rules.Required ||
		slices.ContainsFunc(s.judges, func(j *Judge) bool { return j.Domain.Definition.Rules.Required })
}

func (s *splitter) sum(cell string, verdicts *groupVerdicts) Verdict {
	whole, isListed := Verdict{Status: Correct, Confidence: "1", Reason: "a listed combination"}, s.isListed(verdicts)
	var outputs []string
	for field, j := range s.judges {
		v := verdicts[field]
		if v.IsBlank && v.Status != Invalid && !isListed {
			v = Verdict{Status: New, Confidence: "0", Reason: "it has no " + j.Domain.Name}
		}
		if v.Status > whole.Status && (v.Status > Corrected || v.Guessed) {
			whole = Verdict{Status: v.Status, Confidence: v.Confidence, Reason: v.Reason}
		}
		outputs = append(outputs, v.Output)
	}
	whole.Output = strings.Join(slices.DeleteFunc(outputs, text.Blank), ", ")
	switch {
	case whole.Status == Correct && !isListed:
		return Verdict{Status: New, Output: cell, Confidence: "0", Reason: notKnown}
	case whole.Status == New || whole.Status == Invalid:
		whole.Output = cell
	case whole.Status == Correct && whole.Output != cell:
		whole.Status = Corrected
	}
	return whole
}
