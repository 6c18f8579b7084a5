package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"dqs/shared/testkit"
)

// dqsResults has the columns that Microsoft documents for an export with "Data and Cleansing Info".
var dqsResults = [][]any{
	{"City_Source", "City_Output", "City_Reason", "City_Confidence", "City_Status", "Record Status"},
	{"Bonn", "Bonn", "Domain value", 1, "Correct", "Correct"},
	{"NYC", "New York", "Corrected to leading value", 1, "Corrected", "Corrected"},
	{"n/a", nil, "Corrected to leading value", 1, "Corrected", "Corrected"},
	{"tbd", "tbd", nil, nil, "Invalid", "Invalid"},
	{nil, nil, nil, nil, "Correct", "Correct"},
	{"Ulm", "Ulm", "New value", 0, "New", "Correct"},
	{"Nwe York", "New York", "DQS cleansing", 0.95, "Corrected", "Corrected"},
}

func learnsAndVerifies(t *testing.T, store string, input ...string) {
	says(t, dqs(t, store, append([]string{"import", "--cleansed", "City", "--kb", "Geo", "--domain", "City", "--create"}, input...)...), "3 passed over")
	says(t, dqs(t, store, "export", "--kb", "Geo", "--domain", "City"),
		"CorrectTo\nBonn,0,\nDQS_NULL,0,\nn/a,2,DQS_NULL\nNew York,0,\nNYC,2,New York\ntbd,2,\n")
	says(t, dqs(t, store, append([]string{"verify", "--kb", "Geo", "--map", "City=City"}, input...)...), `"Nwe York"`, "6 the same, 1 different")
}

func TestDQSResultsInAWorkbook(t *testing.T) {
	book, path := excelize.NewFile(), filepath.Join(t.TempDir(), "results.xlsx")
	for i, row := range dqsResults {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	must(t, book.SaveAs(path))
	learnsAndVerifies(t, testkit.SQLite(t), path)
}

func TestDQSResultsInATable(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		dqs(t, store, "migrate")
		statements := []string{`CREATE TABLE results (City_Source nvarchar(255), City_Output nvarchar(255), City_Reason nvarchar(4000),
			City_Confidence decimal(8, 7), City_Status nvarchar(100), [Record Status] nvarchar(100))`}
		for _, row := range dqsResults[1:] {
			var literals []string
			for _, cell := range row {
				literals = append(literals, strings.Replace(literal(cell), "N'", "'", 1))
			}
			statements = append(statements, "INSERT INTO results VALUES ("+strings.Join(literals, ", ")+")")
		}
		for _, statement := range statements {
			_, err := testkit.Connect(t, store).Exec(statement)
			must(t, err)
		}
		learnsAndVerifies(t, store, "--from", store, "--query", "SELECT * FROM results")
	})
}
