package importer

import (
	"testing"

	"dqs/shared/kb"
)

// An event that is delivered again after an upgrade must still be a repeat.
func TestDerivedIDsNeverChange(t *testing.T) {
	everyReleasedSetting := kb.Settings{
		Value: "Name", Type: "Kind", Synonym: kb.Columns{"A", "B"}, CorrectTo: "To",
		Format: kb.TSV, Delimiter: "|", Encoding: "utf-16le", Sheet: "Data",
		NoHeader: new(false), Wide: new(false), Raw: new(true),
		Mode: kb.Update, OnError: kb.Redirect, Publish: kb.Never,
		Create: new(true), AllowShrink: new(true), DryRun: new(false), LogWarnings: new(true),
		DataType: kb.Decimal, DateOrder: kb.DMY, DecimalMark: kb.Comma,
		Rules: &kb.Rules{MinLength: 1, MaxLength: 9, Pattern: "<.*>"},
	}
	for want, got := range map[string]string{
		"b568e15ba7c66217f65b": DeriveID("Geo", "City", kb.Settings{}, "bucket", "key", "version"),
		"fc223645d3d9f96d2c7f": DeriveID(" GÉO ", "Köln", everyReleasedSetting),
		"2e725aed0eb0daaf96ac": DeriveID("Geo", "City", kb.Settings{Rules: &kb.Rules{}}),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAListedDomainHasTheIDOfOneThatSetsCreate(t *testing.T) {
	listed := kb.Config{Domains: map[string]kb.Settings{"City": {}}}.For("City")
	got := DeriveID("Geo", "City", listed)
	if want := DeriveID("Geo", "City", kb.Settings{Create: new(true)}); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got == DeriveID("Geo", "City", kb.Settings{}) {
		t.Error("create no longer counts in the id")
	}
}
