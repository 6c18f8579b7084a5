package kb

import (
	"strconv"
	"strings"
)

// ParseType takes a type's number, or its name in any case.
func ParseType(written string) (_ Type, isType bool) {
	for _, t := range []Type{Correct, Error, Invalid} {
		if strings.EqualFold(written, t.String()) || written == strconv.Itoa(int(t)) {
			return t, true
		}
	}
	return 0, false
}
