package gate

import (
	"strings"
	"testing"

	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/kb"
)

var mapped = []string{"City", "a:b>c", "Zip"}

// Of 3,000 rows, 150 have a New or a Suggested city. 300 have no Zip, and 100 of those are Invalid for it.
var (
	records = pipeline.Counts{2750, 0, 100, 50, 100}
	columns = []pipeline.Column{
		{Cells: pipeline.Counts{2850, 0, 100, 50, 0}},
		{Cells: pipeline.Counts{2999, 1}},
		{Cells: pipeline.Counts{2900, 0, 0, 0, 100}, Blanks: pipeline.Counts{200, 0, 0, 0, 100}},
	}
)

func TestAConditionHoldsOnlyPastItsLimit(t *testing.T) {
	for condition, figure := range map[string]string{
		"Invalid>0": "100", "Invalid>99": "100", "Invalid>100": "", "invalid >= 100": "100", "Corrected>0": "",
		"City:New+Suggested>5%": "", "City:New+Suggested>=5%": "5%", " city : new + SUGGESTED > 4.99 % ": "5%",
		"City:New+New>100": "", "City:Invalid>0": "", "City:New>3.33%": "3.333%", "City:New<3.34%": "3.3%",
		"Zip:blank>10%": "", "Zip:blank>299": "300", "Zip:blank+Invalid>300": "", "Zip:blank+Correct>=100%": "100%",
		"rows<3000": "", "rows<=3000": "3000", "rows<3001": "3000", "rows>2999": "3000",
		"a:b>c:Corrected>0%": "0.03%",
	} {
		g, err := New([]string{condition}, mapped)
		got := append(g.Failures(records, columns), Failure{})[0].Figure
		if got != figure || err != nil {
			t.Errorf("%q: got %q, %v; want %q", condition, got, err, figure)
		}
	}
}

func TestWithNoRowsEveryShareIsZero(t *testing.T) {
	g, _ := New([]string{"Invalid>0%", "Correct<90%", "rows<1"}, mapped)
	err := Problem(g.Failures(pipeline.Counts{}, nil), 0)
	const want = `the data has failed its gate, so no rows are written: "Correct<90%" holds, since the share is 0% (0 of 0 rows) ` +
		`and the limit is 90%; "rows<1" holds, since the count is 0 and the limit is 1`
	if err == nil || err.Error() != want || kb.AsProblem(err).Code != kb.Quality {
		t.Error(err)
	}
}

func TestWhatIsNoConditionIsRefusedWithItsCause(t *testing.T) {
	for condition, cause := range map[string]string{
		"": "write it like", "Invalid": "write it like", "Invalid=0": "write it like", "Invalid>-1": "write it like",
		"rows<1,000": "write it like", "Invalid>0 Invalid>1": "write it like", "New>5%%": "write it like",
		"Town:New>0": `"Town" is not mapped`, ":New>0": "is not mapped", "Wrong>0": `"Wrong" is none of`, "New+>0": "is none of",
		"City>0": `"City" is none of`, "blank>0": "in a column", "City:rows<5": "stands alone", "rows<5%": "stands alone",
		"rows+New<5": "stands alone", "New>0.05": "is whole", "New>100.1%": "at most 100",
		"rows<1.000": "no point", "New<0": "never hold", "New>100.0%": "never hold",
	} {
		_, err := New([]string{"rows<1", condition}, mapped)
		if kb.ReasonOf(err) != "bad-condition" || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", condition, err)
		}
	}
}

func TestCountingOnlySuggestionsWhereNoneAreMadeIsWarnedOf(t *testing.T) {
	g, _ := New([]string{"City:Suggested>0", "New+Suggested>0"}, mapped)
	if len(g.Warnings(false)) != 1 || len(g.Warnings(true)) != 0 {
		t.Error(g.Warnings(false), g.Warnings(true))
	}
}
