package snapshot

import (
	"sync"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Combination has a leading value of each field, or Blank, or 0 for a field that is left open.
type Combination [typed.MostFields]text.ID

// Blank is the member of an optional field that has no value.
const Blank = ^text.ID(0)

// Composite is a domain's combinations, read through its fields' domains.
type Composite struct {
	Fields   []*Domain
	Optional []bool // by field
	// Stale counts the combinations that are ignored, since a member is no longer a Correct value
	// or a synonym, or is blank in a field that is no longer optional. AStale is one of them.
	Stale  int
	AStale string

	all     []Combination
	indexes sync.Map // Fields to a func() index

	wrong     []kb.Value // until they are made rules
	rules     map[Combination]Rule
	strangers []fitting // by field: the members of rules that the field's domain does not know
}

// Fields is a set of a composite's fields, with a bit for each.
type Fields uint

// Has reports whether the set has that field.
func (f Fields) Has(field int) bool { return f>>field&1 != 0 }

// Only leaves open the fields that are not in the set.
func (c Combination) Only(fields Fields) Combination {
	for field := range c {
		if !fields.Has(field) {
			c[field] = 0
		}
	}
	return c
}

// Filled returns the fields that are not left open.
func (c Combination) Filled() (fields Fields) {
	for field, member := range c {
		if member != 0 {
			fields |= 1 << field
		}
	}
	return fields
}

func newComposite(fields []*Domain, optional []bool) *Composite {
	return &Composite{Fields: fields, Optional: optional}
}

func (c *Composite) add(v kb.Value) {
	if v.Type != kb.Correct {
		c.wrong = append(c.wrong, v)
	} else if combination, isWhole := c.resolve(v.Text, (*Domain).resolve); isWhole {
		c.all = append(c.all, combination)
	} else {
		c.addStale(v.Text)
	}
}

// resolve reports whether every member of a stored combination has been found.
func (c *Composite) resolve(stored string, find func(field *Domain, member string) text.ID) (Combination, bool) {
	var combination Combination
	for field, member := range typed.Members(stored) {
		switch {
		case field >= len(c.Fields):
		case member != "":
			combination[field] = find(c.Fields[field], member)
		case c.Optional[field]:
			combination[field] = Blank
		}
	}
	return combination, combination.Filled() == c.AllFields()
}

func (c *Composite) addStale(stored string) {
	if c.Stale++; c.AStale == "" || stored < c.AStale {
		c.AStale = stored
	}
}

// AllFields is the set of them all.
func (c *Composite) AllFields() Fields { return 1<<len(c.Fields) - 1 }

// resolve returns the leading value that a normalized text stands for, or 0.
func (d *Domain) resolve(value string) text.ID {
	found := d.Find(value)
	if !found.Exists() {
		found, _ = d.FindLoosely(value)
	}
	if d.LeadsToBlank(found) {
		return 0
	}
	return d.Leading(found)
}

// Len returns the number of Correct combinations that count.
func (c *Composite) Len() int { return len(c.all) }

// index has the combinations by some of their fields.
type index map[Combination][]int32

func (c *Composite) by(fields Fields) index {
	build, found := c.indexes.Load(fields)
	if !found {
		build, _ = c.indexes.LoadOrStore(fields, sync.OnceValue(func() index {
			x := index{}
			for i, combination := range c.all {
				key := combination.Only(fields)
				x[key] = append(x[key], int32(i))
			}
			return x
		}))
	}
	return build.(func() index)()
}

// Lists reports whether some combination agrees with that one in its filled fields.
func (c *Composite) Lists(partial Combination) bool { return len(c.by(partial.Filled())[partial]) > 0 }

// Completions returns the values of an open field with which the combination is listed.
func (c *Composite) Completions(partial Combination, field int) map[text.ID]bool {
	members := map[text.ID]bool{}
	for _, i := range c.by(partial.Filled())[partial] {
		members[c.all[i][field]] = true
	}
	return members
}

// Determine reports whether those fields, as a rule, leave another no choice.
func (c *Composite) Determine(fields Fields, other int) bool {
	return 3*len(c.by(fields)) > 2*len(c.by(fields|1<<other))
}
