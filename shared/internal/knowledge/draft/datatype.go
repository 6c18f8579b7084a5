package draft

import (
	"context"
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// CheckRedefinition returns a Problem unless the definition makes sense, and the domain's values keep their
// meaning under it.
func CheckRedefinition(ctx context.Context, t *store.Tx, domain store.Domain, wanted kb.Definition) error {
	if _, senseless := typed.NewChecker(wanted, typed.Notation{}); senseless != nil {
		return senseless
	}
	if domain.Size > 0 && !slices.Equal(domain.Definition.Fields, wanted.Fields) {
		return problem.New(kb.BadSettings, problem.DefinitionFixed,
			"the fields of %s are fixed while it has values: use a new domain", text.Quote(domain.Name))
	}
	return CheckDataType(ctx, t, domain, wanted.DataType)
}

// CheckDataType returns a Problem unless the domain, as the draft has it, may
// take that type. All the values that it ever publishes have one type.
func CheckDataType(ctx context.Context, t *store.Tx, domain store.Domain, wanted kb.DataType) error {
	current := domain.Definition.DataType
	if wanted == current {
		return nil
	}
	filledAt, err := t.LastPublishedWithValues(ctx, domain)
	if err != nil {
		return err
	}
	if filledAt != 0 {
		// After a rollback to before its first value, the draft's type may be an earlier one.
		definitions, err := t.Definitions(ctx, domain, filledAt)
		if err != nil {
			return err
		}
		if fixed := definitions.At(filledAt).Definition.DataType; fixed != wanted {
			return problem.New(kb.BadSettings, problem.DefinitionFixed,
				"the %s of %s is %s, and is fixed, because a version has such values: "+
					"import %s values into a new domain", problem.DataType, text.Quote(domain.Name), fixed, wanted)
		}
	}
	if domain.Size > 0 {
		return problem.New(kb.BadSettings, problem.DefinitionFixed,
			"the %s of %s is %s, and is fixed while the draft has such values: discard them first", problem.DataType,
			text.Quote(domain.Name), current)
	}
	return nil
}
