package definition

import (
	"cmp"
	"slices"

	"dqs/shared/internal/problem"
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
	d.Optional = rename(d.Optional)
	d.Matching = renamingInRules(d.Matching, name, newName)
	return d
}

// Unsound says how a definition uses a domain that it cannot use, and what to do about that.
type Unsound struct {
	Reason        problem.Reason
	Cause, Remedy problem.Message
}

// CheckReferences returns a Problem if a domain uses another domain that is missing or unsuitable.
func CheckReferences(all []Named) error {
	if unsound := FindUnsound(all); unsound != nil {
		return problem.New(kb.Refused, unsound.Reason, "%s: %s", unsound.Cause, unsound.Remedy)
	}
	return nil
}

// FindUnsound returns what CheckReferences would refuse, or nil.
func FindUnsound(all []Named) *Unsound {
	c := references{byName: map[string]Named{}, sound: map[string]bool{}}
	for _, d := range all {
		if _, taken := c.byName[text.Key(d.Name)]; d.Kind == DomainKind && (!taken || !d.Absent) {
			c.byName[text.Key(d.Name)] = d
		}
	}
	for _, d := range all {
		if d.Absent {
			continue
		}
		if unsound := c.follow(d, nil); unsound != nil {
			return unsound
		}
	}
	return nil
}

type references struct {
	byName map[string]Named
	sound  map[string]bool
}

func (c references) follow(d Named, path []string) *Unsound {
	if c.sound[d.StoredName()] {
		return nil
	}
	if at := slices.Index(path, d.StoredName()); at >= 0 {
		circle := ""
		for _, name := range path[at:] {
			circle += text.Quote(name) + " uses "
		}
		circle += text.Quote(d.Name)
		return &Unsound{
			Reason: problem.CircularUse,
			Cause:  problem.Say("the terms and fields would form a circle"),
			Remedy: problem.Say("%s", circle),
		}
	}
	user, keys := problem.Verbatim(text.Quote(d.Name)), "terms and fields"
	if d.Kind == PolicyKind {
		user, keys = problem.Say("the matching policy %s", text.Quote(d.Name)), "rules"
	}
	for _, name := range Uses(d.Definition) {
		used, found := c.byName[text.Key(name)]
		switch {
		case !found:
			return &Unsound{
				Reason: problem.DomainMissing,
				Cause:  problem.Say("%s uses %s, which is no domain", user, text.Quote(name)),
				Remedy: problem.Say("create that first, or take it out of the %s", keys),
			}
		case used.Absent:
			return &Unsound{
				Reason: problem.DomainInUse,
				Cause:  problem.Say("%s uses %s, which would then be gone", user, text.Quote(name)),
				Remedy: problem.Say("first take it out of the %s there", keys),
			}
		}
		if unsound := cmp.Or(c.follow(used, append(path, d.StoredName())), checkTolerances(d, used)); unsound != nil {
			return unsound
		}
		if len(used.Definition.Fields) > 0 {
			return &Unsound{
				Reason: problem.BadComposite,
				Cause:  problem.Say("%s uses %s, which is a composite domain", user, text.Quote(name)),
				Remedy: problem.Say("name its fields instead"),
			}
		}
	}
	c.sound[d.StoredName()] = true
	return nil
}
