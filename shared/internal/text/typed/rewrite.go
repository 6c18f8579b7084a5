package typed

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const (
	// MostRewrites bounds a domain's rules.
	MostRewrites = 100
	// longestFind bounds a pattern, since the time for each character of a cell grows with it.
	longestFind = 2000
	// mostScanned bounds the bytes that one rule may read of one cell. Finding a match can take a pass
	// over the rest of the cell, so without a bound many matches in a long cell would take quadratic time.
	mostScanned = 4 << 20
)

// Rewriter applies a domain's rewrite rules. The zero value changes nothing.
type Rewriter []rewriteRule

type rewriteRule struct {
	find    *regexp.Regexp
	replace string
}

// NewRewriter returns a Problem about the field find.N or replace.N, counted from 0, if a rule cannot work.
func NewRewriter(rules []kb.Rewrite) (r Rewriter, err error) {
	if len(rules) > MostRewrites {
		return nil, problem.New(kb.BadSettings, problem.BadRewrite, "a domain can have up to %d rewrite rules",
			MostRewrites)
	}
	for i, rule := range rules {
		refuse := func(field string, why problem.Message) error {
			return problem.About(field+"."+strconv.Itoa(i),
				problem.New(kb.BadSettings, problem.BadRewrite, "in rewrite rule %d, %s", i+1, why))
		}
		find, err := regexp.Compile(rule.Find)
		switch {
		case rule.Find == "":
			return nil, refuse("find", problem.Plain("find is empty: give it a regular expression, or remove the rule"))
		case len(rule.Find) > longestFind:
			return nil, refuse("find", problem.Say("find is longer than %d bytes: use several rules", longestFind))
		case err != nil:
			return nil, refuse("find", problem.Say("find is not a regular expression: %s", explainSyntax(err)))
		}
		if why := faultOfReplacement(find, rule.Replace); why != nil {
			return nil, refuse("replace", why)
		}
		r = append(r, rewriteRule{find, rule.Replace})
	}
	return r, nil
}

// reference matches $$ too, so that the text after it is not taken for a group's name.
var reference = regexp.MustCompile(`\$\$|\$\{([^}]*)\}?|\$([\pL\p{Nd}_]+)|\\(\d)`)

// faultOfReplacement finds what the regexp package would silently replace with nothing.
func faultOfReplacement(find *regexp.Regexp, replace string) problem.Message {
	if err := text.Check(replace); err != nil {
		return problem.MessageOf(err)
	}
	for _, parts := range reference.FindAllStringSubmatch(replace, -1) {
		written, name := parts[0], parts[1]+parts[2]
		number := name[:len(name)-len(strings.TrimLeft(name, "0123456789"))]
		switch {
		case written == "$$":
		case parts[3] != "":
			return problem.Say("replace has %s: write a group as $%s", written, parts[3])
		case strings.HasPrefix(written, "${") && !strings.HasSuffix(written, "}"):
			return problem.Plain("replace has a ${ that is not closed")
		case hasGroup(find, name):
		case parts[2] != "" && number != "" && number != name:
			return problem.Say("replace has %s, which is read as one group's name: write ${%s}%s",
				written, number, name[len(number):])
		default:
			return problem.Say("replace has %s, but find has no such group: "+
				"put brackets around one, or write $$ for a $",
				written)
		}
	}
	return nil
}

func hasGroup(find *regexp.Regexp, name string) bool {
	if number, err := strconv.Atoi(name); err == nil && strconv.Itoa(number) == name {
		return number >= 0 && number <= find.NumSubexp()
	}
	return name != "" && slices.Contains(find.SubexpNames(), name)
}

// Apply passes a value through each rule once, in order. A rule replaces every match, and not what it has put in.
// The error says why the value cannot be rewritten.
func (r Rewriter) Apply(value string) (_ string, err error) {
	room := text.MaxRowBytes - len(value) // the row has the cell too
	for i, rule := range r {
		if value, err = rule.apply(value, room); err != nil {
			return "", fmt.Errorf("rewrite rule %d %w", i+1, err)
		}
	}
	return value, nil
}

func (r rewriteRule) apply(value string, room int) (string, error) {
	mostMatches := max(mostScanned/(len(value)+1), 1)
	matches := r.find.FindAllStringSubmatchIndex(value, mostMatches+1)
	switch {
	case len(matches) == 0:
		return value, nil
	case len(matches) > mostMatches:
		return "", fmt.Errorf("matches more than %d times, which is the limit in a cell of this length", mostMatches)
	}
	var rewritten []byte
	from, groups := 0, strings.Count(r.replace, "$")
	for _, match := range matches {
		if groups*(match[1]-match[0]) > mostScanned { // it may be too long even to build
			return "", errTooLong
		}
		rewritten = r.find.ExpandString(append(rewritten, value[from:match[0]]...), r.replace, value, match)
		if from = match[1]; len(rewritten)+len(value)-from > room {
			return "", errTooLong
		}
	}
	return string(rewritten) + value[from:], nil
}

var errTooLong = errors.New("would make the cell and its output longer than 1 MiB, the limit on a row")
