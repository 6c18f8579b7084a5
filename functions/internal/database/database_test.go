package database

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// AWS's rotation function needs engine and host, and we need the rest.
func TestTheDocumentedSecretCanBeRotatedAndUsed(t *testing.T) {
	page, _ := os.ReadFile(filepath.Join(testkit.Root(), "docs", "deploying.md"))
	secret := regexp.MustCompile(`\{[^{}]*"password"[^{}]*\}`).Find(page)
	var fields struct{ Engine, Host string }
	if err := json.Unmarshal(secret, &fields); err != nil || fields.Engine != "sqlserver" || fields.Host == "" {
		t.Errorf("%s: %v", secret, err)
	}
	if _, err := urlFromSecret(string(secret), stackFirst); err != nil {
		t.Error(err)
	}
}

func TestURLFromSecret(t *testing.T) {
	const login = `"username": "app", "password": "s3cret @/?"`
	const user = "sqlserver://app:s3cret%20%40%2F%3F@"
	for _, test := range []struct{ secret, host, port, name, caFile, want string }{
		{secret: `{` + login + `, "host": "db", "port": 1444, "dbname": "dqs"}`, want: user + "db:1444?database=dqs"},
		{secret: `{` + login + `, "host": "db", "port": "1444", "dbname": "dqs"}`, want: user + "db:1444?database=dqs"},
		{secret: `{` + login + `, "host": "db", "port": null, "dbname": "dqs"}`, want: user + "db:1433?database=dqs"},
		{secret: `{` + login + `}`, host: "rds", name: "a&b", caFile: "ca.pem", want: user + "rds:1433?certificate=ca.pem&database=a%26b"},
		{secret: `{` + login + `, "host": "db", "port": 1, "dbname": "x"}`, host: "rds", port: "2", name: "y", want: user + "rds:2?database=y"},
		{secret: `{` + login + `}`, want: "DatabaseHost"},
		{secret: `{"password": "s3cret"}`, want: "must be JSON"},
		{secret: `s3cret`, want: "must be JSON"},
	} {
		t.Setenv("DQS_DB_HOST", test.host)
		t.Setenv("DQS_DB_PORT", test.port)
		t.Setenv("DQS_DB_NAME", test.name)
		t.Setenv("DQS_CA_FILE", test.caFile)
		got, err := urlFromSecret(test.secret, stackFirst)
		if err == nil && got != test.want || err != nil && (!strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "s3cret")) {
			t.Errorf("%s: got %q, %v; want %q", test.secret, got, err, test.want)
		}
	}
}

func TestTheSecretOfTheDataNamesItsOwnDatabase(t *testing.T) {
	t.Setenv("DQS_DB_HOST", "store")
	t.Setenv("DQS_DB_NAME", "dqs")
	got, err := urlFromSecret(`{"username": "u", "password": "p", "dbname": "crm"}`, SecretFirst)
	if want := "sqlserver://u:p@store:1433?database=crm"; got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
