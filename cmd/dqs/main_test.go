package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"dqs/shared/kb"
	"dqs/shared/testkit"
)

// binary is the built dqs, which every test here drives.
var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "dqs-test-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	_ = os.Chmod(folder, 0o755) // one test runs it as another user
	binary = filepath.Join(folder, "dqs")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

func TestScripts(t *testing.T) {
	for name, store := range map[string]func(testing.TB) string{"sqlite": testkit.SQLite, "sqlserver": testkit.SQLServer} {
		t.Run(name, func(t *testing.T) {
			if name == "sqlserver" && os.Getenv("DQS_TEST_SQLSERVER") == "" {
				store(t) // skips, and says why
			}
			testscript.Run(t, testscript.Params{
				Dir: "testdata/script",
				Setup: func(env *testscript.Env) error {
					env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
					env.Setenv("DQS_STORE", store(t))
					return nil
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){"field": field},
			})
		})
	}
}

// field NAME KEY sets a variable to a field of the JSON on standard output.
func field(ts *testscript.TestScript, _ bool, args []string) {
	var result map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &result))
	ts.Setenv(args[0], fmt.Sprint(result[args[1]]))
}

func command(store string, args ...string) *exec.Cmd {
	c := exec.Command(binary, args...)
	c.Env = append(os.Environ(), "DQS_STORE="+store)
	return c
}

func dqs(t *testing.T, store string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	c := command(store, args...)
	c.Stderr = &stderr
	out, err := c.Output()
	if err != nil {
		t.Errorf("dqs %v: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

func file(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "values.csv")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func count(t *testing.T, store, query string) (n int) {
	t.Helper()
	db := testkit.Connect(t, store)
	defer func() { _ = db.Close() }()
	if err := db.QueryRow(testkit.SQL(store, query)).Scan(&n); err != nil {
		t.Fatal(err)
	}
	return n
}

func failsSaying(t *testing.T, c *exec.Cmd, want string) {
	t.Helper()
	if out, _ := c.CombinedOutput(); c.ProcessState == nil || c.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), want) {
		t.Errorf("want status 1 and %q: %s", want, out)
	}
}

func TestEveryErrorModeWithEveryPolicy(t *testing.T) {
	const good = "Value,Type\na,0\nb,1\n"
	type want struct {
		outcome            kb.Outcome
		published, rejects bool
	}
	faulty := map[string]want{
		"fail no-errors": {kb.Failed, false, true}, "fail always": {kb.Failed, false, true}, "fail never": {kb.Failed, false, true},
		"ignore no-errors": {kb.Errors, false, false}, "ignore always": {kb.Errors, true, false}, "ignore never": {kb.Errors, false, false},
		"redirect no-errors": {kb.Errors, false, true}, "redirect always": {kb.Errors, true, true}, "redirect never": {kb.Errors, false, true},
	}
	testkit.EachStore(t, func(t *testing.T, store string) {
		for pair, wantFaulty := range faulty {
			onError, policy, _ := strings.Cut(pair, " ")
			for content, want := range map[string]want{good: {kb.Clean, policy != "never", false}, good + "c,7\n": wantFaulty} {
				name, input := pair+" "+string(want.outcome), file(t, content)
				c := command(store, "import", input, "--kb", name, "--domain", "D", "--create", "--on-error", onError, "--publish", policy, "--json")
				out, _ := c.Output()
				var result kb.Result
				if err := json.Unmarshal(out, &result); err != nil {
					t.Fatalf("%s: %v: %s", name, err, out)
				}
				rejects, _ := os.ReadFile(input + ".rejected-" + result.ImportID + ".csv")
				published, _ := command(store, "export", "--kb", name, "--domain", "D").Output()
				draft, _ := command(store, "export", "--kb", name, "--domain", "D", "--draft").Output()
				const values = "\na,0,\nb,1,\n"
				if failed := want.outcome == kb.Failed; result.Outcome != want.outcome || (c.ProcessState.ExitCode() == 1) != failed ||
					result.Publication.Published != want.published || bytes.HasSuffix(published, []byte(values)) != want.published ||
					bytes.HasSuffix(draft, []byte(values)) == failed || bytes.Contains(rejects, []byte(`c,7,"line 4: `)) != want.rejects {
					t.Errorf("%s: %s\nrejects %q, published %q, draft %q", name, out, rejects, published, draft)
				}
			}
		}
	})
}

func TestCountryCodes(t *testing.T) {
	out := dqs(t, testkit.SQLite(t), "import", testkit.Data(t, "country-codes.csv"), "--kb", "Geo", "--domain", "Country", "--create",
		"--value", "official_name_en", "--synonym", "ISO3166-1-Alpha-2", "--synonym", "ISO3166-1-Alpha-3")
	if !strings.Contains(out, "249 read, 249 applied, 0 unchanged, 0 rejected") || !strings.Contains(out, "747 added") {
		t.Error(out)
	}
}
