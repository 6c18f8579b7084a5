package ledger

import (
	"reflect"
	"testing"

	"dqs/shared/kb"
)

// These sentences are as schemas 1 and 2 have stored them.
func TestOldSentencesAreReadAsDetails(t *testing.T) {
	const id = "0123456789abcdef0123"
	for _, test := range []struct {
		mode   kb.Mode
		source string
		want   Details
	}{
		{kb.Add, "s3://drop/incoming/Geo/City/a.csv", Details{File: "a.csv"}},
		{kb.Add, "-", Details{}},
		{kb.Add, "a.csv.rejected-" + id + ".csv", Details{File: "a.csv", RejectsOf: id}},
		{kb.Edit, `value set "a \"b\"" as Error`, Details{Edit: Edit{Action: "set", Value: `a "b"`, Type: kb.Error}}},
		{kb.Edit, `value merge "a" into "b", and 2 more edits`, Details{Edit: Edit{Action: "merge", Value: "a", Other: "b", More: 2}}},
		{kb.Rename, `domain rename "City" to "Town"`, Details{Subject: "City", NewName: "Town"}},
		{kb.Rollback, "version 3", Details{Version: 3}},
	} {
		if got := (Entry{Result: kb.Result{Mode: test.mode, Source: test.source}}).Detailed(); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: %+v", test.source, got)
		}
	}
	for note, want := range map[string]VersionDetails{
		"policy no-errors of import " + id: {IsAutomatic: true},
		"rollback to version 2: too soon":  {Restores: 2, Note: "too soon"},
		"all checked":                      {Note: "all checked"},
	} {
		if got := DetailsOfVersion("", note); got != want {
			t.Errorf("%s: %+v", note, got)
		}
	}
}
