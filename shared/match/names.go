package match

import (
	"maps"
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// inputSuffix is given to an input column whose name is needed for another.
const inputSuffix = "_Input"

const conflictsColumn = "Conflicts"

// freeName appends the suffix to name until the result is not taken.
func freeName(name string, taken []string) string {
	name += inputSuffix
	for len(table.Find(taken, name)) > 0 {
		name += inputSuffix
	}
	return name
}

// makeRoom returns the header followed by the added columns.
// It renames any input column that has an added column's name.
func makeRoom(header, added []string) []string {
	all := slices.Concat(header, added)
	for i, name := range header {
		// An earlier run's conflicts must not pass for this one's.
		if slices.Contains(added, name) || name == conflictsColumn && slices.Contains(header, "ClusterId") {
			all[i] = freeName(name, all)
		}
	}
	return all
}

// renaming gives, for a column of the second file, the first file's name for it.
type renaming map[string]string

// inOwnFile turns the first file's names into the second's.
func (r renaming) inOwnFile(names []string) []string {
	own := slices.Clone(names)
	for _, second := range slices.Sorted(maps.Keys(r)) {
		for _, at := range table.Find(names, r[second]) {
			own[at] = second
		}
	}
	return own
}

// apply renames the second file's columns to the first file's names.
// A column that already had one of those names gets the suffix.
func (r renaming) apply(header, firstHeader []string) ([]string, error) {
	renamed, isRenamed := slices.Clone(header), make([]bool, len(header))
	var targets []string
	for _, second := range slices.Sorted(maps.Keys(r)) {
		ours, theirs := table.Find(header, second), table.Find(firstHeader, r[second])
		switch {
		case len(ours) == 0:
			return nil, table.BadFile(problem.NoSuchColumn,
				"there is no column %s; the header has %s", text.Quote(second), text.List(header))
		case len(theirs) == 0:
			return nil, table.BadFile(problem.NoSuchColumn,
				"%s is to be the first file's %s, but that file has only %s",
				text.Quote(second), text.Quote(r[second]), text.List(firstHeader))
		case len(ours) > 1 || isRenamed[ours[0]] || slices.Contains(targets, firstHeader[theirs[0]]):
			return nil, problem.New(kb.BadSettings, problem.BadMapping,
				"%s or %s stands for two columns: pair each column with one other",
				text.Quote(second), text.Quote(r[second]))
		}
		renamed[ours[0]], isRenamed[ours[0]] = firstHeader[theirs[0]], true
		targets = append(targets, renamed[ours[0]])
	}
	for i, name := range renamed {
		if !isRenamed[i] && len(table.Find(targets, name)) > 0 {
			renamed[i] = freeName(name, slices.Concat(renamed, firstHeader))
		}
	}
	return renamed, nil
}
