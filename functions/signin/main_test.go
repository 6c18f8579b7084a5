package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The function has no data, and these packages would more than double its size.
var dataPackage = regexp.MustCompile(`^database/sql$|mssql|sqlite|parquet|arrow-go`)

func TestTheFunctionLinksNoSQLDriverOrParquet(t *testing.T) {
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	packages := strings.Fields(string(listed))
	if err != nil || !slices.Contains(packages, "dqs/shared/console/signin") {
		t.Fatalf("go list gave %q, %v", packages, err)
	}
	for _, name := range packages {
		if dataPackage.MatchString(name) {
			t.Errorf("it depends on %s", name)
		}
	}
}
