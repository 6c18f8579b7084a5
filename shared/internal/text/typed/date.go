package typed

import (
	"errors"
	"regexp"
	"strings"
	"time"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

const noMinutes = `:00(?::00(?:[.,:]0+)?)?`

var (
	errNotDate  = errors.New("is not a date: write it as 2024-01-31, with all four digits of the year")
	errTwoDates = problem.Flawf("%w dates: %s", ErrAmbiguous, problem.SetDateOrder)
	errOrder    = problem.Flawf("is not a date in the %s that is set", problem.DateOrder)

	// midnight may have a zone. The date is then the one that is written.
	midnight       = regexp.MustCompile(`(?i)(?:[T ]0?0` + noMinutes + `|[ ]12` + noMinutes + `[ \x{202f}]?A\.?M\.?) ?(?:Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$`)
	dateSeparators = regexp.MustCompile(`[-/., ]+`)

	unmistakable = []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006"}
)

func canonicalDate(value string, order kb.DateOrder) (string, error) {
	spaced := strings.TrimSpace(dateSeparators.ReplaceAllString(midnight.ReplaceAllString(value, ""), " "))
	as := func(layout string) string {
		date, err := time.Parse(layout, spaced)
		if err != nil {
			return ""
		}
		return date.Format(time.DateOnly)
	}
	for _, layout := range unmistakable {
		if date := as(layout); date != "" {
			return date, nil
		}
	}
	dayFirst, monthFirst := as("2 1 2006"), as("1 2 2006")
	switch {
	case dayFirst == "" && monthFirst == "":
		return "", errNotDate
	case order == "" && dayFirst != "" && monthFirst != "" && dayFirst != monthFirst:
		return "", errTwoDates
	case dayFirst != "" && (order == "" || order == kb.DMY):
		return dayFirst, nil
	case monthFirst != "" && (order == "" || order == kb.MDY):
		return monthFirst, nil
	}
	return "", errOrder
}
