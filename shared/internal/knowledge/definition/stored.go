package definition

import (
	"encoding/json"
	"fmt"
	"strings"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// format rises when a stored key changes its meaning. A new key needs no new
// format: it is left out while unset, and an older reader refuses it once set.
const format = 1

// policyPrefix gives a stored policy a name that no domain can have.
const policyPrefix = "matching/"

// StoredName is the name in the store's tables and in the history, where domains and policies stand side by side.
func (n Named) StoredName() string {
	if n.Kind == PolicyKind {
		return policyPrefix + n.Name
	}
	return n.Name
}

// OfStoredName undoes StoredName.
func OfStoredName(stored string) (kind Kind, name string) {
	if name, isPolicy := strings.CutPrefix(stored, policyPrefix); isPolicy {
		return PolicyKind, name
	}
	return DomainKind, stored
}

type stored struct {
	Format     int               `json:"format"`
	DataType   kb.DataType       `json:"data_type"`
	Rules      kb.Rules          `json:"rules"`
	Ignore     []kb.Difference   `json:"ignore,omitempty"`
	Terms      []string          `json:"terms,omitempty"`
	OutputCase kb.Case           `json:"output_case,omitempty"`
	Fields     []string          `json:"fields,omitempty"`
	Rewrite    []kb.Rewrite      `json:"rewrite,omitempty"`
	Open       bool              `json:"open,omitempty"`
	Optional   []string          `json:"optional,omitempty"`
	Matching   []kb.MatchingRule `json:"matching,omitempty"`
	Absent     bool              `json:"absent,omitempty"`
}

// Encode returns a definition as it is stored.
func Encode(d Named) string {
	encoded, _ := json.Marshal(stored{ // plain fields cannot fail
		Format:     format,
		DataType:   d.Definition.DataType,
		Rules:      d.Definition.Rules,
		Ignore:     d.Definition.Ignore,
		Terms:      d.Definition.Terms,
		OutputCase: d.Definition.OutputCase,
		Fields:     d.Definition.Fields,
		Rewrite:    d.Definition.Rewrite,
		Open:       d.Definition.Open,
		Optional:   d.Definition.Optional,
		Matching:   d.Definition.Matching,
		Absent:     d.Absent,
	})
	return string(encoded)
}

// Decode refuses whatever it does not know, since a dropped rule would let
// wrong values through.
func Decode(domain, body string) (Named, error) {
	decoder := json.NewDecoder(strings.NewReader(body))
	decoder.DisallowUnknownFields()
	var s stored
	err := decoder.Decode(&s)
	if err == nil && s.Format != format {
		err = fmt.Errorf("its format is %d", s.Format)
	}
	if err != nil {
		return Named{}, problem.New(kb.Refused, problem.NeedsNewerRelease,
			"this release cannot read the definition of %s (%v): upgrade dqs and the functions", text.Quote(domain),
			err)
	}
	kind, name := OfStoredName(domain)
	return Named{Kind: kind, Name: name, Absent: s.Absent, Definition: kb.Definition{
		DataType:   s.DataType,
		Rules:      s.Rules,
		Ignore:     s.Ignore,
		Terms:      s.Terms,
		OutputCase: s.OutputCase,
		Fields:     s.Fields,
		Rewrite:    s.Rewrite,
		Open:       s.Open,
		Optional:   s.Optional,
		Matching:   s.Matching,
	}}, nil
}
