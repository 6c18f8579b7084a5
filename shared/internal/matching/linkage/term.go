package linkage

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"dqs/shared/internal/cleansing/similar"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/fold"
	"dqs/shared/kb"
)

// value is one of a field's distinct cells. 0 is a blank.
type value = uint32

// field has the cells of one of a policy's domains, whatever their case and spacing.
type field struct {
	dataType kb.DataType
	keys     *text.Set
	amounts  []float64 // by value: a number, or a date's day; NaN if it is neither
	cells    []value   // by record
}

func newField(dataType kb.DataType) *field {
	return &field{dataType: dataType, keys: text.NewSet(), amounts: []float64{math.NaN()}}
}

func fieldKey(cell string) string { return text.Key(fold.SingleSpaced(text.Clean(cell))) }

func (f *field) valueOf(cell string) value {
	key := fieldKey(cell)
	if key == "" {
		return 0
	}
	v := value(f.keys.Add(key))
	if int(v) == len(f.amounts) {
		f.amounts = append(f.amounts, f.amountOf(key))
	}
	return v
}

func (f *field) amountOf(key string) float64 {
	const secondsADay = 24 * 60 * 60
	switch f.dataType {
	case kb.Date:
		if day, err := time.Parse(time.DateOnly, key); err == nil {
			return float64(day.Unix() / secondsADay)
		}
	case kb.Integer, kb.Decimal:
		if number, err := strconv.ParseFloat(key, 64); err == nil && !math.IsInf(number, 0) {
			return number
		}
	}
	return math.NaN()
}

func (f *field) text(v value) string { return f.keys.Text(text.ID(v)) }

// term is one field of one rule.
type term struct {
	kb.MatchingField
	*field
	column    int
	tolerance definition.Tolerance
}

func newTerm(column int, f *field, how kb.MatchingField) term {
	tolerance, _ := definition.ParseTolerance(how.Within) // checked when it was defined
	return term{MatchingField: how, field: f, column: column, tolerance: tolerance}
}

// needsEquality reports whether only equal cells are alike at all.
func (t term) needsEquality() bool {
	return t.Within == "" && (t.Similar == 0 || t.dataType != kb.String)
}

// likeness is from 0 to 1.
func (t term) likeness(a, b record, s *speller) float64 {
	ours, theirs := t.cells[a], t.cells[b]
	switch {
	case ours == theirs && (ours != 0 || t.BlanksMatch):
		return 1
	case ours == 0 || theirs == 0 || t.needsEquality():
		return 0
	case t.dataType == kb.String:
		return s.similarity(t.text(ours), t.text(theirs))
	case t.tolerance.Allows(t.amounts[ours], t.amounts[theirs]):
		return 1
	}
	return 0
}

func (t term) describe(a, b record, likeness float64) string {
	switch ours, theirs := t.cells[a], t.cells[b]; {
	case ours == 0 || theirs == 0:
		return compare.Blank.String()
	case ours == theirs:
		return compare.Equal.String()
	case likeness == 0:
		return compare.Different.String()
	case t.Within != "":
		return "within " + string(t.Within)
	}
	return fmt.Sprintf("%.4g%% similar", 100*likeness)
}

// speller compares texts, for one goroutine.
type speller struct {
	ruler compare.Ruler
}

// similarity is the share of the longer text that needs no edit, or 0 if that is under 60%.
func (s *speller) similarity(a, b string) float64 {
	const leastPercent = 60
	mostEdits := func(longer int) int { return longer * (100 - leastPercent) / 100 }
	var edits, longer int
	if len(a) <= compare.LongestMeasured && isASCII(a) && isASCII(b) {
		edits, longer = s.ruler.Distance(a, b), max(len(a), len(b))
	} else {
		ours, theirs := []rune(a), []rune(b)
		ours, theirs = ours[:min(len(ours), text.MaxUnits)], theirs[:min(len(theirs), text.MaxUnits)]
		longer = max(len(ours), len(theirs))
		edits = max(similar.Edits(ours, theirs, mostEdits(longer)), 1) // they differ, if only further on
	}
	if edits > mostEdits(longer) {
		return 0
	}
	return 1 - float64(edits)/float64(longer)
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return false
		}
	}
	return true
}
