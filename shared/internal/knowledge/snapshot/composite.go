package snapshot

import (
	"sync"

	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Combination has a leading value of each field, or 0 for a field that is left open.
type Combination [typed.MostFields]text.ID

// Composite is a domain's combinations, read through its fields' domains.
type Composite struct {
	Fields []*Domain
	// Stale counts the combinations that are ignored, since a member is no longer
	// a Correct value or a synonym. AStale is one of them.
	Stale  int
	AStale string

	all     []Combination
	indexes sync.Map // Fields to a func() index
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

func newComposite(fields []*Domain) *Composite { return &Composite{Fields: fields} }

func (c *Composite) add(v kb.Value) {
	var combination Combination
	for field, member := range typed.Members(v.Text) {
		if field < len(c.Fields) {
			combination[field] = c.Fields[field].Resolve(member)
		}
	}
	if combination.Filled() == 1<<len(c.Fields)-1 {
		c.all = append(c.all, combination)
		return
	}
	if c.Stale++; c.AStale == "" || v.Text < c.AStale {
		c.AStale = v.Text
	}
}

// Resolve returns the leading value that a normalized text stands for, or 0.
func (d *Domain) Resolve(value string) text.ID {
	found := d.Find(value)
	if !found.Exists() {
		found, _ = d.FindLoosely(value)
	}
	return d.Leading(found)
}

// Len returns the number of combinations that count.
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
