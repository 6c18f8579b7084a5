package catalog

import (
	"cmp"
	"encoding/base64"
	"slices"
	"unicode/utf8"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

func cursorAt(position string) string { return base64.RawURLEncoding.EncodeToString([]byte(position)) }

// parsePage returns a cursor's position, and a limit with its default.
func parsePage(cursor string, limit int) (string, int, error) {
	const usualLimit, mostLimit = 50, 10_000
	if limit < 0 || limit > mostLimit {
		return "", 0, problem.New(kb.BadSettings, problem.BadRequest, "a page has 1 to 10,000 values")
	}
	position, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil || !utf8.Valid(position) || slices.Contains(position, 0) {
		return "", 0, problem.New(kb.BadSettings, problem.BadRequest, "%s is no page's cursor", text.Quote(cursor))
	}
	return string(position), cmp.Or(limit, usualLimit), nil
}
