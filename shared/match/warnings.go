package match

import (
	"slices"

	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
)

// describe completes the result, and returns what there is to warn of.
func (m *Matches) describe(matcher linkage.Matcher) (warnings []problem.Message) {
	switch matcher := matcher.(type) {
	case *linkage.Learner:
		m.describeModel(matcher.Model)
		warnings = slices.Concat(m.warnOfCells(matcher), m.warnOfLearning(matcher), m.warnOfConflicts())
	case *linkage.Loose:
		warnings = slices.Concat(m.warnOfCells(matcher), m.warnOfConflicts())
	case *linkage.Policy:
		if matcher.IsCut {
			warnings = append(warnings, problem.Say(
				"thousands of rows match each other, so only each row's best matches "+
					"were kept: a prerequisite or a higher least score would part them"))
		}
		if len(matcher.Sampled) > 0 {
			warnings = append(warnings, problem.Say(
				"under %s there are too many pairs to compare them all, "+
					"so each row is compared with its nearest ones, and a match may be missed: "+
					"a prerequisite would narrow them down", text.List(matcher.Sampled)))
		}
	}
	return warnings
}

// collected is what a matcher has seen of the cells.
type collected interface {
	IsFilled(column int) bool
	Placeholders() []linkage.Placeholder
}

func (m *Matches) warnOfCells(cells collected) (warnings []problem.Message) {
	found := cells.Placeholders()
	for i, c := range m.columns {
		var texts []string
		rows := 0
		for _, p := range found {
			if p.Column == i {
				texts, rows = append(texts, p.Text), rows+p.Rows
			}
		}
		if rows > 0 {
			warnings = append(warnings, problem.Say(
				"%s: %s taken for blank, as a placeholder: %s. If that is wrong, %s",
				text.Quote(c.Name), text.Count(rows, "cell is",
					"cells are"), text.List(texts), problem.KeepPlaceholders))
		}
		if !cells.IsFilled(i) && m.Result.Rows > 0 {
			warnings = append(warnings, problem.Say("%s is blank in every row, so nothing matches by it",
				text.Quote(c.Name)))
		}
	}
	return warnings
}

func (m *Matches) warnOfLearning(learner *linkage.Learner) (warnings []problem.Message) {
	// Warn if at least a quarter of the rows only resemble another, and they outnumber the rows that matched.
	const rowsPerResembling = 4
	if !m.Result.Learned {
		warnings = append(warnings, problem.Say(
			"there are too few rows, columns or duplicates to learn from, so the default weights are used"))
	}
	if learner.Relatives > 0 {
		warnings = append(warnings, problem.Say("%s equal in several columns and different in others, and kept apart, "+
			"as colleagues or a household should be. If they are people who have moved, "+
			"let two columns that identify a person, such as the first name and the birthday, be ones that must agree",
			text.Count(learner.Relatives, "pair of rows is", "pairs of rows are")))
	}
	if many := learner.Resembling; many > m.Result.Matched && many*rowsPerResembling >= m.Result.Rows {
		warnings = append(warnings, problem.Say(
			"%s another row, but without a match. If these are names, titles or other free text, %s",
			text.Count(many, "row resembles", "rows resemble"), problem.MatchLoosely))
	}
	return warnings
}

func (m *Matches) warnOfConflicts() []problem.Message {
	if m.Result.Doubtful == 0 {
		return nil
	}
	disagrees := make([]bool, len(m.columns))
	for row := range linkage.Row(m.Result.Rows) {
		for _, column := range m.links.Conflicts(row) {
			disagrees[column] = true
		}
	}
	var names []string
	for i, c := range m.columns {
		if disagrees[i] {
			names = append(names, c.Name)
		}
	}
	warning := problem.Say("%s rows that clearly disagree, in %s%s",
		text.Count(m.Result.Doubtful, "cluster has", "clusters have"), text.List(names), problem.ShowConflicts)
	if m.request.Entities != nil { // whose rows a steward may have joined on purpose
		return []problem.Message{
			warning.Then(". Unless a decision has joined them, you can keep such rows apart: %s", problem.MustAgree),
		}
	}
	return []problem.Message{warning.Then(". To keep such rows apart, %s", problem.MustAgree)}
}
