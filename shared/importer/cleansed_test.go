package importer_test

import (
	"strings"
	"testing"

	"dqs/shared/kb"
)

// dqsHeader has the columns in the order in which Microsoft's manual lists them.
const dqsHeader = "Id,City_Source,City_Output,City_Reason,City_Confidence,City_Status,Record Status\n"

func TestLearningFromCleansingResults(t *testing.T) {
	const short = "City,City_Output,City_Status,City_Confidence\n"
	for name, c := range map[string]fileCase{
		"each status": {
			file: dqsHeader + "1,Bonn,Bonn,Domain value,1.0000000,Correct,Correct\n2,NYC,New York,Corrected to leading value,1.0000000,Corrected,Corrected\n" +
				"3,tbd,tbd,,,Invalid,Invalid\n4,Ulm,Ulm,,0,New,Correct\n5,Bon,Bonn,,.7500000,Suggested,Suggested\n6,,,,1,Correct,Correct\n" +
				"7,Nwe York,New York,,.9500000,Corrected,Corrected\n8,n/a,,,1,Corrected,Corrected\n9,none,DQS_NULL,,,corrected,Corrected\n",
			values: "Bonn|DQS_NULL|n/a>DQS_NULL|New York|none>DQS_NULL|NYC>New York|tbd",
			warns:  "line 10: the correction has no confidence…New or Suggested (2), have a blank source (1), or were corrected by a guess (1)",
		},
		"the output has the spelling": {file: short + "BONN,Bonn,Correct,1\nköln,Köln,Corrected,1\n", values: "Bonn|Köln"},
		"a confidence as a spreadsheet saves it": {
			file:   strings.ReplaceAll(short, ",", ";") + "a;A1;Corrected;0,95\nb;B1;Corrected;95%\nc;C1;Corrected;100%\nd;D1;Corrected;95\n",
			values: "c>C1|C1", rejected: "is no number from 0 to 1", warns: "by a guess (2)",
		},
		"a contradiction": {
			file:   short + "NYC,New York,Corrected,1\nNYC,New York,Corrected,1\nNYC,Newark,Corrected,1\nNew York,New York,Invalid,1\n",
			values: "New York|NYC>New York", rejected: "line 4: …is already a synonym…line 5: …is already a Correct value",
		},
		"a SQL tool's NULL is no leading value": {file: short + "n/a,NULL,Corrected,1\nNULL,NULL,Correct,1\n", rejected: "line 2…line 3…null_text", warns: readAsText},
		"no confidence":                         {file: "City,City_Output,City_Status\nNYC,New York,Corrected\n", values: "New York|NYC>New York", warns: "only guesses"},
		"an unknown status":                     {file: short + "Bonn,Bonn,Correct,1\nUlm,Ulm,Approved,1\n", values: "Bonn", warns: `1 row has a status that we do not know: "Approved"`},
		"no known status":                       {file: short + "Bonn,Bonn,Richtig,1\nUlm,Ulm,Neu,0\n", fails: `It has "Richtig", "Neu"`},
		"other columns":                         {file: "Town_Source,Town_Output,Town_Status\nBonn,Bonn,Correct\n", fails: "City_Status…Town_Source"},
		"no source":                             {file: "City_Output,City_Status\nBonn,Correct\n", fails: `no column "City_Source"…"City_Output"`},
		"a part of a list replaces none":        {file: short + "Bonn,Bonn,Correct,1\n", settings: "; mode: replace", fails: "not remove or replace"},
		"a source has the user's notation": {
			file: short + "1.234,1234,Correct,1\n", settings: `; data_type: decimal; decimal_mark: ","`, values: "1234",
		},
		"a user's own column of sources": {
			file:   "City,City Source,City_Output,City_Status,City_Confidence,City_Reason\nNYC,web form,New York,Corrected,1,\n",
			values: "New York|NYC>New York", warns: `"City" is read as the source`,
		},
		"a fraction is no thousand": {
			file: short + "\"1,234\",1.234,Corrected,1\n", settings: `; data_type: decimal; decimal_mark: ","`,
			values: "1.234", warns: "decimal point",
		},
		"DQS has the user's notation": {
			file: "City_Source;City_Output;City_Status;City_Confidence\n1.234;1.234;Correct;1\n", settings: `; data_type: decimal; decimal_mark: ","`, values: "1234",
		},
		"dates are learned by their value": {
			file: short + "1900-01-01 00:00:00.000,,Corrected,1\n31 Dec 9999,31 Dec 9999,Invalid,1\n", settings: "; data_type: date",
			values: "1900-01-01>DQS_NULL|9999-12-31|DQS_NULL",
		},
		"a Correct row with another output": {file: short + "NYC,New York,Correct,1\n", values: "NYC", warns: `although its output is "New York"`},
	} {
		c.settings = "cleansed: City" + c.settings
		t.Run(name, c.check)
	}
}

func TestLearningCountsEveryRowAndItsRejectsComeBack(t *testing.T) {
	d := newDesk(t)
	const settings = "cleansed: City"
	result := d.loadNamed("dqs.csv", dqsHeader+"1,Ulm,Ulm,,0,New,\n2,NYC,New York,,1,Corrected,\n3,NYC,New York,,1,Corrected,\n4,NYC,Newark,,1,Corrected,\n", settings)
	if want := (kb.RowCounts{Read: 4, Applied: 1, Unchanged: 1, Rejected: 1, PassedOver: 1}); result.Rows != want {
		t.Errorf("got %+v, want %+v", result.Rows, want)
	}
	d.loadNamed(d.rejects.name, strings.NewReplacer("4,NYC", "4,EWR", ",Corrected,", ",Corected,").Replace(d.rejects.content), settings)
	d.says("the rejects", d.rejects.content, "is no status")
	d.loadNamed(d.rejects.name, strings.Replace(d.rejects.content, ",Corected,", ",Corrected,", 1), settings)
	d.has("EWR>Newark|New York|Newark|NYC>New York")
}

func TestImportingResultsAsAListDrawsAWarning(t *testing.T) {
	fileCase{file: dqsHeader + "1,tbd,tbd,,1,Invalid,Invalid\n", settings: "value: City_Source", values: "tbd", warns: `set cleansed to "City"`}.check(t)
	fileCase{file: dqsHeader + "1,tbd,tbd,,1,Invalid,Invalid\n", settings: "value: Id", values: "1"}.check(t)
}

func TestTypeNamesAndSeveralSynonymsInACell(t *testing.T) {
	const named, several = "Value,Type\na,correct\nb,ERROR\nc,2\nd,Valid\n", "Value,Synonym\nUnited States,US; USA;;\n"
	for name, c := range map[string]fileCase{
		"names":                           {file: named, settings: "type_names: true", values: "a|b|c", rejected: "d,Valid,"},
		"names, unasked":                  {file: named, values: "c", rejected: "a,correct,…or set type_names"},
		"a separator":                     {file: several, settings: `synonym_separator: ";"`, values: "United States|US>United States|USA>United States"},
		"a space after it, and a null":    {file: "Value,Synonym\nUK,NULL; GB;\n", settings: "synonym_separator: \";\\x20\"; null_text: [\"NULL\"]", values: "GB>UK|UK"},
		"an Invalid value with a synonym": {file: "Value,Type,Synonym\nfoo,Invalid,bar\n", settings: "type_names: true", values: "bar>foo|foo", warns: "because it has a synonym"},
		"no separator":                    {file: several, values: "United States|US; USA;;>United States"},
		"only in synonyms":                {file: "Value,CorrectTo\na/b,c/d\n", settings: "synonym_separator: /", values: "a/b>c/d|c/d"},
		"a list":                          {file: `{"Value":"Peru","Synonym":["PE",null," PER"]}` + "\n" + `{"Value":"Chad","Synonym":[]}`, values: "Chad|PE>Peru|PER>Peru|Peru"},
		"no list of texts":                {file: `{"Value":"Peru","Synonym":["PE",604]}` + "\n", rejected: "no list of texts"},
		"a list of numbers":               {file: `{"Value":"Peru","Synonym":[604]}` + "\n", rejected: "no list of texts"},
		"text in brackets":                {file: "Value,Synonym\nPeru,\"[\"\"PE\"\"]\"\n", values: `["PE"]>Peru|Peru`},
	} {
		t.Run(name, c.check)
	}
}

func TestAListIsStillOneInTheRejects(t *testing.T) {
	d := newDesk(t)
	d.loadNamed("a.jsonl", `{"Value":"Peru","Synonym":["PE"]}`+"\n"+`{"Value":"Persia","Synonym":["PE","IR"]}`, "")
	d.loadNamed(d.rejects.name, strings.Replace(d.rejects.content, `""PE""`, `""IRN""`, 1), "")
	d.has("IR>Persia|IRN>Persia|PE>Peru|Persia|Peru")
}

func TestTextInBracketsStaysTextInTheRejects(t *testing.T) {
	d := newDesk(t)
	d.loadNamed("a.csv", "Value,Synonym\n,[]\n", "")
	d.loadNamed(d.rejects.name, strings.Replace(d.rejects.content, "\n,[]", "\nbrackets,[]", 1), "")
	d.has("[]>brackets|brackets")
}

func TestANamedValueColumnWinsOverInheritedLearning(t *testing.T) {
	if s := (kb.Settings{Value: "Town"}).Over(kb.Settings{Cleansed: "City"}); s.Cleansed != "" {
		t.Error(s.Cleansed)
	}
}
