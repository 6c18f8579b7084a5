package contract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"dqs/shared/kb"
)

// The model is the row rules on plain maps, copied at every step.
type content map[string]kb.Value // by lower case; CorrectTo is in lower case too

type modelRow struct {
	value    string
	kind     kb.Type // 9 is no type
	synonyms []string
}

func (c content) list() (values []kb.Value) {
	for _, key := range slices.Sorted(maps.Keys(c)) {
		v := c[key]
		v.CorrectTo = c[v.CorrectTo].Text
		values = append(values, v)
	}
	return values
}

func (r modelRow) says() content {
	key := strings.ToLower(r.value)
	says := content{key: {Text: r.value, Type: r.kind}}
	for _, synonym := range r.synonyms {
		if _, said := says[strings.ToLower(synonym)]; !said {
			says[strings.ToLower(synonym)] = kb.Value{Text: synonym, Type: kb.Invalid, CorrectTo: key}
		}
		says[key] = kb.Value{Text: r.value}
	}
	return says
}

// apply returns the domain afterwards, the rejected rows, and what the others state.
func apply(stored content, rows []modelRow, mode kb.Mode) (after content, rejected map[int]bool, stated map[string]bool) {
	leftOut := map[int]bool{}
	for {
		after, rejected, stated = content{}, maps.Clone(leftOut), map[string]bool{}
		if mode != kb.Replace {
			maps.Copy(after, stored)
		}
		touches := map[string][]int{}
		for i, row := range rows {
			says := row.says()
			if mode == kb.Remove && len(row.synonyms) > 0 {
				delete(says, strings.ToLower(row.value))
			}
			for key, v := range says {
				held, there := after[key]
				differs := there && (held.Type != v.Type || held.CorrectTo != v.CorrectTo)
				if mode == kb.Remove && differs && v.CorrectTo != "" || mode != kb.Remove && (v.Type == 9 || differs && (mode == kb.Add || stated[key])) {
					rejected[i] = true
				}
			}
			if rejected[i] {
				continue
			}
			for key, v := range says {
				if _, there := after[key]; mode == kb.Remove {
					delete(after, key)
				} else if !there || mode != kb.Add && !stated[key] {
					after[key] = v
				}
				stated[key], touches[key] = true, append(touches[key], i)
			}
		}
		before := len(leftOut)
		for _, v := range after {
			if leader, there := after[v.CorrectTo]; v.CorrectTo != "" && (!there || leader.Type != kb.Correct) {
				for _, i := range touches[v.CorrectTo] {
					leftOut[i] = true
				}
			}
		}
		if len(leftOut) == before {
			return after, rejected, stated
		}
	}
}

// withPins lays pins over what the file alone makes of the domain, and takes
// what they overrule out of stated.
func withPins(stored, after content, stated map[string]bool, file modelFile, rejected map[int]bool) {
	fixed := map[string]bool{}
	for key, v := range stored {
		switch now, there := after[key]; {
		case file.mode != kb.Replace && there:
			now.Pinned = v.Pinned
			after[key] = now
		case file.mode == kb.Replace && v.Pinned && !file.ignorePins:
			fixed[key], fixed[cmp.Or(v.CorrectTo, key)] = true, true
		}
	}
	for key, v := range after {
		if leader := stored[v.CorrectTo]; !fixed[key] && fixed[v.CorrectTo] && leader.Type != kb.Correct {
			v.CorrectTo, stated[key] = leader.CorrectTo, false
			if after[key] = v; v.CorrectTo == "" {
				delete(after, key)
			}
		}
	}
	for key := range fixed {
		unpinned := stored[key]
		unpinned.Pinned = false
		after[key], stated[key] = stored[key], stated[key] && after[key] == unpinned
	}
	for i, row := range file.rows {
		for key := range row.says() {
			v := after[key]
			onlyNamed := len(row.synonyms) > 0 && key == strings.ToLower(row.value) && v == stored[key] && !slices.ContainsFunc(row.synonyms, func(s string) bool { return strings.EqualFold(s, key) })
			if file.pin && file.mode != kb.Remove && !rejected[i] && stated[key] && !onlyNamed {
				v.Pinned = true
				after[key] = v
			}
		}
	}
}

// state is a domain: its values, and the one rule that the tests set.
type state struct {
	values    content
	maxLength int
}

// differences returns the keys whose values are not the same in both, as they would be exported.
func (c content) differences(other content) (keys []string) {
	for _, key := range slices.Concat(slices.Collect(maps.Keys(c)), slices.Collect(maps.Keys(other))) {
		a, b := c[key], other[key]
		if a != b || c[a.CorrectTo].Text != other[b.CorrectTo].Text {
			keys = append(keys, key)
		}
	}
	return keys
}

// lostIn counts the values that after lacks, of those that among has too.
func (c content) lostIn(after, among content) (lost int) {
	for key := range c {
		if after[key].Text == "" && among[key].Text != "" {
			lost++
		}
	}
	return lost
}

func (s state) equal(other state) bool {
	return maps.Equal(s.values, other.values) && s.maxLength == other.maxLength
}

// modelFile is an import as a steward would describe it.
type modelFile struct {
	domain          string
	name            string
	rows            []modelRow
	mode            kb.Mode
	onError         kb.OnError
	policy          kb.Policy
	maxLength       *int
	shrink, dry     bool
	pin, ignorePins bool
}

// spells returns how the file first writes a value.
func (f modelFile) spells(key string) string {
	for _, row := range f.rows {
		if v, said := row.says()[key]; said {
			return v.Text
		}
	}
	return ""
}

type modelImport struct {
	id, domain, liftedBy string
	before, after        state
	held                 bool
}

func (i modelImport) changed() bool { return !i.before.equal(i.after) }

// mendedBy reports whether a clean file that left after, stating those keys, states all of i's changes.
func (i modelImport) mendedBy(file modelFile, after content, stated map[string]bool) bool {
	if strings.Contains(file.name, i.id) {
		return true
	}
	if i.before.maxLength != i.after.maxLength && (file.maxLength == nil || *file.maxLength != i.after.maxLength) {
		return false
	}
	for _, key := range i.before.values.differences(i.after.values) {
		was, want, got := i.before.values[key], i.after.values[key], after[key]
		if (want.Text == "") != (got.Text == "") || want.Type != got.Type || want.CorrectTo != got.CorrectTo || !stated[key] && (file.mode != kb.Replace || want.Text != "") {
			return false
		}
		if was.Pinned && file.mode == kb.Replace && !file.ignorePins {
			return false
		}
		setsPin := want.Pinned && file.pin || !want.Pinned && file.ignorePins && file.mode == kb.Replace
		if want.Text != "" && was.Pinned != want.Pinned && (!setsPin || got.Pinned != want.Pinned) {
			return false
		}
		if want.Text != "" && was.Text != want.Text && got.Text != file.spells(key) {
			return false
		}
	}
	return true
}

func (i modelImport) erased(draft, published state) bool {
	if i.before.maxLength != i.after.maxLength && draft.maxLength != published.maxLength {
		return false
	}
	unpublished := draft.values.differences(published.values)
	return !slices.ContainsFunc(i.before.values.differences(i.after.values), func(key string) bool { return slices.Contains(unpublished, key) })
}
