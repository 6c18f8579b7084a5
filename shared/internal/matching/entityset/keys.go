package entityset

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// checkKey returns a key as it is stored.
func checkKey(written string) (string, error) {
	switch key := text.TrimEnds(written); {
	case key == "":
		return "", problem.Flawf("the key is blank")
	case len(key) > text.MaxUnits && text.Units(key) > text.MaxUnits:
		return "", problem.Flawf("the key %s is longer than %d characters", text.Quote(key), text.MaxUnits)
	case !utf8.ValidString(key) || strings.ContainsFunc(key, unicode.IsControl):
		return "", problem.Flawf("the key %s has a control character in it, or is no text", text.Quote(key))
	default:
		return key, nil
	}
}

// keyOf is checkKey for one that a person has typed.
func keyOf(written string) (string, error) {
	key, err := checkKey(written)
	if err != nil {
		return "", problem.New(kb.BadSettings, problem.BadKey, "%s", err)
	}
	return key, nil
}

// CheckKeyColumn takes the input's header. It refuses keys from another column if the usual one is there too,
// since they would double the set, or give its records the cells of others.
func (r *Run) CheckKeyColumn(header []string) (warnings []problem.Message, err error) {
	usual, given := r.began.Key, r.request.Key
	switch {
	case !r.began.Exists() || r.request.Rematch || table.SameColumn(usual, given):
		return nil, nil
	case len(table.Find(header, usual)) == 0:
		return []problem.Message{problem.Say("the keys of %s came from the column %s, and these are from %s",
			text.Quote(r.began.Name), text.Quote(usual), text.Quote(given))}, nil
	}
	return nil, problem.New(kb.Refused, problem.NeedsRematch,
		"the keys of %s came from the column %s, and this run would take them from %s. If that is meant, use %s",
		text.Quote(r.began.Name), text.Quote(usual), text.Quote(given), problem.Rematch)
}

// warnOfNewKeys notices a source that has come to write its keys otherwise, such as 1.0 for 1.
func (r *Run) warnOfNewKeys(p *proposal, isStored []bool) []problem.Message {
	if !p.before.Exists() || 2*len(isStored) <= len(p.members) {
		return nil
	}
	isAdded, copies := map[string]bool{}, 0
	for at, is := range isStored {
		if !is {
			isAdded[r.input.cells.At(at)] = true
		}
	}
	for _, m := range p.members {
		if isAdded[m.Cells] {
			if _, isListed := r.input.byKey[m.Key]; !isListed {
				copies++
			}
		}
	}
	if copies < 2 || 2*copies <= len(p.members) {
		return nil
	}
	return []problem.Message{problem.Say("%d of the %d records of %s have come again under other keys: "+
		"check that the keys are written as before", copies, len(p.members), text.Quote(p.before.Name))}
}
