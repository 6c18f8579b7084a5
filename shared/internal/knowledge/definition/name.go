package definition

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// CheckName keeps names usable as one folder of an S3 key.
func CheckName(what, name string) error {
	const mostUnits = 128
	isPath := name == "" || name == "." || name == ".." || strings.ContainsAny(name, `/\`)
	isUnfit := text.Units(name) > mostUnits || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl)
	if isPath || isUnfit {
		return problem.New(kb.BadSettings, problem.BadName,
			"%s cannot be the name of a %s: use 1 to %d characters, without slashes or control characters",
			text.Quote(name), what, mostUnits)
	}
	return nil
}
