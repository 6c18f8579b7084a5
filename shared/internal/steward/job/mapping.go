package job

import (
	"strings"

	"dqs/shared/cleanse"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/kb"
)

// Mapping gives a column a domain. It goes on meaning that domain after a rename.
type Mapping struct {
	Column string
	Domain steward.Ref // the zero value if the column is matched as it is
	Field  steward.Ref // if the column is one field of a composite
}

// resolve returns the mappings with the names that the draft or the published version has now.
func resolve(base steward.Base, mappings []Mapping, published bool) (resolved []cleanse.Mapping, err error) {
	for _, m := range mappings {
		var names []string
		for _, ref := range []steward.Ref{m.Domain, m.Field} {
			if ref == (steward.Ref{}) {
				continue
			}
			name, err := base.NameOf(ref, published)
			if err != nil {
				return nil, err
			}
			names = append(names, name)
		}
		resolved = append(resolved, cleanse.Mapping{Column: m.Column, Domain: strings.Join(names, "/")})
	}
	return resolved, nil
}

// versionOf is 0 for the draft.
func versionOf(base steward.Base, published bool) int { return max(int(base.Revision(published)), 0) }

// ColumnsField is what a problem is about if no one column is at fault.
const ColumnsField = "columns"

func badColumns(format string, args ...any) error {
	return problem.About(ColumnsField, problem.New(kb.BadSettings, problem.BadMapping, format, args...))
}
