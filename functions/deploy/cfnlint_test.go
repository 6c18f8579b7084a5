//go:build lint

package deploy

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// cfnLint returns the findings, for the template and for what the SAM
// transform makes of it: some rules are off until that has been applied.
func cfnLint(t *testing.T, template string) string {
	t.Helper()
	expanded := filepath.Join(t.TempDir(), "expanded.json")
	if output, err := python(t, "testdata/expand.py", template, expanded).CombinedOutput(); err != nil {
		t.Fatalf("the SAM transform: %v\n%s", err, output)
	}
	const launch = "import sys; from cfnlint.runner import main; sys.exit(main())"
	if output, err := python(t, "-c", launch, template, expanded).CombinedOutput(); err != nil {
		return string(output) + err.Error()
	}
	return ""
}

func TestCfnLint(t *testing.T) {
	t.Parallel()
	if findings := cfnLint(t, filepath.Join(root, "template.yaml")); findings != "" {
		t.Error(findings)
	}
}

func TestOnlyFunctionsWithoutADatabaseAreOutsideTheVPC(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "expanded.json")
	if output, err := python(t, "testdata/expand.py", filepath.Join(root, "template.yaml"), path).CombinedOutput(); err != nil {
		t.Fatalf("the SAM transform: %v\n%s", err, output)
	}
	var expanded struct {
		Resources map[string]struct{ Properties map[string]any }
	}
	content, _ := os.ReadFile(path)
	if err := json.Unmarshal(content, &expanded); err != nil {
		t.Fatal(err)
	}
	outside := map[string]bool{"SignInFunction": true, "BulkFunction": true}
	for function := range functions {
		if inside := expanded.Resources[function].Properties["VpcConfig"] != nil; inside == outside[function] {
			t.Errorf("%s has a VpcConfig: %v", function, inside)
		}
	}
}

func TestCfnLintSeesAWrongActionAndACycle(t *testing.T) {
	t.Parallel()
	broken := strings.NewReplacer(
		"states:StartExecution", "states:BeginExecution",
		"DQS_ON_ERROR: !Ref DefaultOnError", "DQS_ON_ERROR: !Join [/, [!Ref DefaultOnError, !Ref DropBucket]]",
	).Replace(string(read(t, "template.yaml")))
	template := filepath.Join(t.TempDir(), "template.yaml")
	if err := os.WriteFile(template, []byte(broken), 0o600); err != nil {
		t.Fatal(err)
	}
	findings := strings.ToLower(cfnLint(t, template))
	for _, want := range []string{"beginexecution", "circular"} {
		if !strings.Contains(findings, want) {
			t.Errorf("no finding says %q:\n%s", want, findings)
		}
	}
}
