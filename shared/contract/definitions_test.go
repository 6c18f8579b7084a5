package contract

import (
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

// cleansed returns the status of one value against a version.
func (w *world) cleansed(version int, value string) string {
	w.t.Helper()
	var out strings.Builder
	request := cleanse.Request{KnowledgeBase: w.kb, Version: version, Map: []cleanse.Mapping{{Column: "V", Domain: w.domain}}}
	_, err := cleanse.Run(w.ctx, w.Catalog, request, strings.NewReader("V\n"+value+"\n"), &out)
	w.check(err)
	return strings.TrimSpace(out.String()[strings.LastIndex(out.String(), ",")+1:])
}

func TestANewDomainsRulesAreReviewedLikeItsValues(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(h+"a,0,\n", "")
		w.domain = "Zip"
		const rule = `rules: {pattern: '\d+'}`
		if held := w.is(w.load(h, rule+"; publish: never"), kb.StateHeld); !held.DefinitionChanged {
			t.Errorf("%+v", held)
		}
		w.says(w.cleansed(1, "abc"), "New")
		if diff := w.diff(); len(diff.Rules) != 1 || len(diff.Definitions) != 1 || diff.Definitions[0].After.Rules.Pattern != `\d+` {
			t.Errorf("%+v", diff)
		}
		w.is(w.load(h+"1,0,\n", ""), kb.StatePending) // which says nothing of the rule
		w.discard("")
		w.is(w.load(h+"abc,0,\n", "dry_run: true"), kb.StateDryRun)
		if rules := w.status().Domains[1].Rules; rules != (kb.Rules{}) {
			t.Errorf("after the discard: %+v", rules)
		}

		w.load(h, rule+"; publish: never")
		w.is(w.load(h, rule), kb.StatePublished)
		_, err := w.Rollback(w.ctx, w.kb, 1, "tester")
		w.check(err)
		w.says(w.cleansed(1, "abc")+w.cleansed(2, "abc")+w.cleansed(3, "abc"), "NewInvalidNew")
	})
}

func TestADomainThatNeverHadValuesTakesAnotherType(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(h+"a,0,\n", "")
		w.domain = "Zip"
		w.is(w.load(h, "data_type: integer"), kb.StateUnchanged)
		w.says(w.cleansed(1, "AB1")+w.cleansed(1, "7"), "InvalidNew")

		w.is(w.load(h+"01067,0,\n", "publish: never"), kb.StateHeld)
		w.says(w.load(h+"01067,0,\n", "data_type: string").Error, "discard them first")
		w.discard("")
		retyped := w.is(w.load(h+"01067,0,\n", "data_type: string; publish: never"), kb.StateHeld)
		if diff := w.diff(); !retyped.DefinitionChanged || len(diff.Rules) != 0 || diff.Definitions[0].Before.DataType != kb.Integer {
			t.Errorf("%+v, %+v", retyped, diff)
		}
		w.is(w.load(h+"01067,0,\n", "data_type: string"), kb.StatePublished)
		w.holds(catalog.Published, "01067")
		w.says(w.cleansed(1, "AB1")+w.cleansed(2, "AB1"), "InvalidNew")

		// Emptied, it keeps the type of the values that a version has.
		_, err := w.Rollback(w.ctx, w.kb, 1, "tester")
		w.check(err)
		w.says(w.load(h, "data_type: date").Error, "is string, and is fixed")
		w.is(w.load(h+"AB1,0,\n", "data_type: string"), kb.StatePublished)
	})
}

func TestValuesThatNoVersionHasDoNotFixTheType(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load(h+"7,0,\n", "data_type: integer; publish: never")
		w.is(w.load(h+"7,0,\n", "mode: remove"), kb.StatePublished)
		w.is(w.load(h+"x,0,\n", "data_type: string"), kb.StatePublished)
	})
}

func TestAnUnknownDefinitionStopsOnlyItsOwnDomain(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load(h+"a,0,\n", "")
		w.exec(`UPDATE dqs.definitions SET body = '{"format":1,"data_type":"string","rules":{},"from_a_later_release":true}'`)
		w.says(w.is(w.load(h+"b,0,\n", ""), kb.StateFailed).Error, "from_a_later_release", "upgrade")
		w.domain = "Other"
		w.is(w.load(h+"b,0,\n", ""), kb.StatePublished)
	})
}
