// Package gate reads the conditions under which a run fails, and applies them to its counts.
package gate

import (
	"math/big"
	"regexp"
	"strings"

	"dqs/shared/internal/cleansing/judge"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// wholeRows is the column of a condition that names none, and so counts Record Status.
const wholeRows = -1

// condition is one condition under which a run fails, such as City:New+Suggested>5%.
type condition struct {
	written string
	column  int // among the mapped ones, or wholeRows

	// What is counted:
	statuses []judge.Status
	blanks   bool
	allRows  bool

	comparison string
	limit      string
	isPercent  bool
}

// A column's name may hold any character, so the form is read from its end.
var form = regexp.MustCompile(`(?s)^(?:(.*):)?([\pL\s+]+)([<>]=?)\s*(\d{1,18}(?:\.\d{1,18})?)\s*(%?)\s*$`)

func parse(written string, mapped []string) (c condition, err error) {
	parts := form.FindStringSubmatch(written)
	if parts == nil {
		return c, refuse(written, "write it like Invalid>0, City:New+Suggested>5%%, Zip:blank>10%% or rows<1000")
	}
	c = condition{written: strings.TrimSpace(written), column: wholeRows}
	c.comparison, c.limit, c.isPercent = parts[3], parts[4], parts[5] != ""
	if strings.Contains(written, ":") {
		found := table.Find(mapped, parts[1])
		if len(found) == 0 {
			return c, refuse(written, "the column %s is not mapped, only %s", text.Quote(parts[1]), text.List(mapped))
		}
		c.column = found[0]
	}
	for word := range strings.SplitSeq(parts[2], "+") {
		if !c.alsoCount(strings.TrimSpace(word)) {
			return c, refuse(written, "%s is none of Correct, Corrected, New, Suggested, Invalid, blank and rows",
				text.Quote(strings.TrimSpace(word)))
		}
	}
	return c, c.check()
}

func (c *condition) alsoCount(word string) (isKnown bool) {
	for status := range judge.Statuses {
		if strings.EqualFold(word, status.String()) {
			c.statuses = append(c.statuses, status)
			return true
		}
	}
	isBlank, isRows := strings.EqualFold(word, "blank"), strings.EqualFold(word, "rows")
	c.blanks, c.allRows = c.blanks || isBlank, c.allRows || isRows
	return isBlank || isRows
}

func (c condition) check() error {
	switch limit := c.exactLimit(); {
	case c.allRows && (c.column != wholeRows || c.blanks || len(c.statuses) > 0 || c.isPercent):
		return refuse(c.written, "rows stands alone, and takes a number, as in rows<1000")
	case c.blanks && c.column == wholeRows:
		return refuse(c.written, "blanks are counted in a column, as in Zip:blank>10%%")
	case !c.isPercent && strings.Contains(c.limit, "."): // 1.000 may mean a thousand
		return refuse(c.written,
			"a number of rows is whole and has no point in it, and a share is a percentage, such as 5%%")
	case c.isPercent && limit.Cmp(big.NewRat(100, 1)) > 0:
		return refuse(c.written, "a percentage is at most 100")
	case c.comparison == "<" && limit.Sign() == 0,
		c.comparison == ">" && c.isPercent && limit.Cmp(big.NewRat(100, 1)) == 0:
		return refuse(c.written, "it can never hold")
	}
	return nil
}

func (c condition) exactLimit() *big.Rat {
	limit, _ := new(big.Rat).SetString(c.limit) // the pattern has checked it
	return limit
}

func refuse(written, format string, args ...any) error {
	return problem.New(kb.BadSettings, problem.BadCondition,
		"%s is no condition: %s", text.Quote(written), problem.Say(format, args...))
}
