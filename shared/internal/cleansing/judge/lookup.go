package judge

import (
	"cmp"
	"errors"

	"dqs/shared/internal/knowledge/snapshot"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

const notKnown = "not in the domain"

// finding is what a domain has for a text.
type finding struct {
	snapshot.Value
	text   string // as the domain would store it
	fit    snapshot.Fit
	unfit  error  // why it is not of the domain's type
	before string // the cell's own text, if a rule has rewritten it
}

func (f finding) isRewritten() bool { return f.before != "" }

// lookUp returns the verdict on a cell, and the cell as the domain would store it.
func (j *Judge) lookUp(cell Cell) (Verdict, string) {
	if cell.Unusable != "" {
		return invalid(cell.Text, cell.Unusable), ""
	}
	f := j.find(cell.Text, cell.IsNumber)
	if f.text == "" {
		return j.onBlank(cell.Text), ""
	}
	if !f.Exists() && !text.IsNull(f.text) && len(j.checker.Rewriter) > 0 {
		own := text.Clean(cell.Text)
		rewritten, err := j.checker.Rewriter.Apply(own)
		if err != nil {
			return invalid(cell.Text, err.Error()), f.text
		}
		if rewritten != own {
			f = j.find(rewritten, cell.IsNumber)
			f.before = own
		}
	}
	switch {
	case f.unfit != nil:
		return invalid(cell.Text, f.unfit.Error()), f.text
	case f.Exists():
		return j.onKnown(cell.Text, f), f.text
	case f.text == "" || text.IsNull(f.text):
		return j.onNoValue(cell.Text), ""
	}
	return j.onUnknown(cell.Text, f), f.text
}

func (j *Judge) find(written string, isNumber bool) (f finding) {
	f.text = text.Normalize(written)
	f.Value = j.Domain.Find(f.text)
	if !f.Exists() && text.HasInvisibleEnd(f.text) { // with which an earlier release may have stored it
		f.text = text.Clean(f.text)
		f.Value = j.Domain.Find(f.text)
	}
	if f.text == "" {
		return finding{}
	}
	if !f.Exists() {
		f.Value, f.fit = j.Domain.FindLoosely(f.text)
	}
	if !j.isTyped || f.Type != kb.Correct { // Error values and synonyms are free text
		return f
	}
	switch canonical, err := j.canonical(f.text, isNumber); {
	case err == nil:
		return finding{Value: j.Domain.Find(canonical), text: canonical}
	case !f.Exists() || !errors.Is(err, typed.ErrAmbiguous):
		f.unfit = err
	}
	return f
}

func (j *Judge) canonical(value string, isNumber bool) (string, error) {
	if isNumber {
		value = j.checker.Respell(value)
	}
	canonical, err := j.checker.Canonical(value)
	if err != nil && !fold.IsPlain(value) {
		if plain, plainErr := j.checker.Canonical(fold.Plain(value)); plainErr == nil {
			return plain, nil
		}
	}
	return canonical, err
}

func (j *Judge) onBlank(cell string) Verdict {
	v := Verdict{Status: Correct, Output: cell, Confidence: "1", Reason: "blank"}
	if j.Domain.Definition.Rules.Required {
		v = invalid(cell, "blank, and the domain requires a value")
	}
	v.IsBlank = true
	return v
}

// onNoValue returns the verdict on a cell whose text means "no value".
func (j *Judge) onNoValue(cell string) Verdict {
	v := Verdict{Status: Corrected, Confidence: "1", Reason: "stands for no value"}
	if j.Domain.Definition.Rules.Required {
		v = invalid(cell, "stands for no value, and the domain requires one")
	}
	v.IsBlank = true
	return v
}

func (j *Judge) onKnown(cell string, f finding) Verdict {
	v := Verdict{Status: Corrected, Leading: j.Domain.Leading(f.Value), Confidence: "1"}
	switch {
	case f.Leader != 0:
		v.Output, v.Reason = j.Domain.Text(f.Leader), "a synonym"
	case f.Type == kb.Error:
		return invalid(cell, "an Error value of the domain")
	case f.Type == kb.Invalid:
		return invalid(cell, "an Invalid value of the domain")
	default:
		v.Output, v.Reason = j.Domain.Text(f.Spelling), "another spelling"
	}
	switch {
	case text.IsNull(v.Output):
		return j.onNoValue(cell)
	case v.Output == cell:
		v.Status, v.Reason = Correct, "a Correct value"
	case f.isRewritten():
		v.Reason = "a known value, once it is rewritten"
	case f.fit == snapshot.Ignoring:
		v.Reason = "a known value, but for its terms or what the domain ignores"
	}
	return v
}

func (j *Judge) onUnknown(cell string, f finding) Verdict {
	v := Verdict{Status: New, Output: cell, Confidence: "0", Reason: notKnown, unknown: f.text}
	value, fits := j.Domain.Terms.Replace(f.text)
	switch {
	case !fits:
		return invalid(cell, "its terms would make the cell and its output longer than 1 MiB, the limit on a row")
	case value == "":
		return j.onNoValue(cell)
	case f.fit == snapshot.Several:
		value, v.Reason = f.text, "fits several values of the domain: "+j.listFitting(f.text)
	case value != f.text && j.wouldBeFound(value):
		v.unknown = value
	}
	if value != f.text || f.isRewritten() {
		v.Output, v.original = value, cmp.Or(f.before, f.text)
	}
	if err := j.checker.CheckRules(value); err != nil {
		// The rule may ask for the very case that the output gets.
		if j.checker.Forbids(value) || j.checker.CheckRules(j.shape(value)) != nil {
			return invalid(cell, err.Error())
		}
	}
	if j.Domain.Definition.Open && f.fit != snapshot.Several {
		if shaped := j.shape(value); j.checker.CheckRules(shaped) == nil {
			value = shaped
		}
		return accepted(cell, value)
	}
	v.Output = j.shape(v.Output)
	if j.Domain.IsDismissed(f.text) || f.isRewritten() && j.Domain.IsDismissed(f.before) {
		v.IsDismissed, v.Reason, v.unknown = true, "not in the domain, and dismissed", ""
	}
	return v
}

// wouldBeFound reports whether the cell would become known if its text, with terms replaced, were added to the domain.
// It would not if the replacement text contains further terms.
func (j *Judge) wouldBeFound(replaced string) bool {
	return j.Domain.WithTerms(replaced) == replaced
}

func (j *Judge) listFitting(value string) string {
	var texts []string
	for _, v := range j.Domain.Fitting(value) {
		texts = append(texts, j.Domain.Text(v.Spelling))
	}
	return text.List(texts)
}

// accepted is the verdict of an open domain on a value that it does not list.
func accepted(cell, output string) Verdict {
	v := Verdict{Status: Correct, Output: output, Confidence: "1", Reason: "passes the rules of an open domain"}
	if output != cell {
		v.Status, v.Reason = Corrected, "passes the rules of an open domain, in its standard form"
	}
	return v
}
