package definition

import (
	"cmp"
	"slices"
	"strings"

	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Uses returns the names of the domains that a definition cannot work without.
func Uses(d kb.Definition) []string { return slices.Concat(d.Terms, d.Fields, Compared(d.Matching)) }

// Renaming returns a definition that calls a domain by its new name.
func Renaming(d kb.Definition, name, newName string) kb.Definition {
	rename := func(names []string) []string {
		names = slices.Clone(names)
		for i := range names {
			if kb.SameName(names[i], name) {
				names[i] = newName
			}
		}
		return names
	}
	d.Terms = rename(d.Terms)
	d.Fields = rename(d.Fields)
	d.Matching = renamingInRules(d.Matching, name, newName)
	return d
}

// CheckReferences returns a Problem unless each of the domains has the others that it uses.
func CheckReferences(all []Named) error {
	c := references{byName: map[string]Named{}, sound: map[string]bool{}}
	for _, d := range all {
		if _, taken := c.byName[text.Key(d.Name)]; !taken || !d.Absent {
			c.byName[text.Key(d.Name)] = d
		}
	}
	for _, d := range all {
		if d.Absent {
			continue
		}
		if err := c.follow(d, nil); err != nil {
			return err
		}
	}
	return nil
}

type references struct {
	byName map[string]Named
	sound  map[string]bool
}

func (c references) follow(d Named, path []string) error {
	if c.sound[d.Name] {
		return nil
	}
	if at := slices.Index(path, d.Name); at >= 0 {
		circle := strings.ReplaceAll(text.List(append(path[at:], d.Name)), `", "`, `" uses "`)
		return kb.Problemf(kb.Refused, "the terms and fields would form a circle: %s", circle)
	}
	user, keys := text.Quote(d.Name), "terms and fields"
	if policy := d.PolicyName(); policy != "" {
		user, keys = "the matching policy "+text.Quote(policy), "rules"
	}
	for _, name := range Uses(d.Definition) {
		used, found := c.byName[text.Key(name)]
		switch {
		case !found || used.PolicyName() != "":
			return kb.Problemf(kb.Refused, "%s uses %s, which is no domain: create that first, or take it out of the %s", user, text.Quote(name), keys)
		case used.Absent:
			return kb.Problemf(kb.Refused, "%s uses %s, which would then be gone: first take it out of the %s there", user, text.Quote(name), keys)
		}
		if err := cmp.Or(c.follow(used, append(path, d.Name)), checkTolerances(d, used)); err != nil {
			return err
		}
		if len(used.Definition.Fields) > 0 {
			return kb.Problemf(kb.Refused, "%s uses %s, which is a composite domain: name its fields instead", user, text.Quote(name))
		}
	}
	c.sound[d.Name] = true
	return nil
}
