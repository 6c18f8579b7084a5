//go:build e2e

package e2e

import (
	"bufio"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// fillForAPI gives a store something for each route, and returns a publisher's token.
func fillForAPI(t *testing.T, store string) string {
	folder := t.TempDir()
	cities, customers := filepath.Join(folder, "cities.csv"), filepath.Join(folder, "customers.csv")
	check(t, os.WriteFile(cities, []byte(header+"New York,,NYC\nKöln,0,\n"), 0o600))
	check(t, os.WriteFile(customers, []byte("Id,First,Last,Born,City\nC1,Margaret,Thornbury,1961-04-09,NYC\nC2,Oswald,Fairweather,1974-11-23,Ulm\n"), 0o600))
	runDQS(t, store, "import", cities, "--kb", "Geo", "--domain", "City", "--create")
	runDQS(t, store, "cleanse", customers, "--kb", "Geo", "--map", "City=City", "--run", "nightly")
	runDQS(t, store, "match", customers, "--kb", "Geo", "--entities", "Customers", "--key", "Id", "--on", "First", "--on", "Last", "--on", "Born")
	return strings.TrimSpace(runDQS(t, store, "token", "create", "app", "--role", "publisher", "--entities", "Customers"))
}

// serveDQS returns the address of a dqs serve, without the console's token.
func serveDQS(t *testing.T, store string, flags ...string) string {
	program, err := buildDQS()
	check(t, err)
	server := exec.CommandContext(t.Context(), program, append([]string{"serve", "--listen", "127.0.0.1:0", "--store", store}, flags...)...)
	out, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	check(t, err)
	address, _, _ := strings.Cut(strings.TrimSpace(line), "/?")
	return address
}

// useGeneratedClient makes one from the description that is served there.
func useGeneratedClient(t *testing.T, address, token string) {
	response, err := http.Get(address + "/api/v1/openapi.json")
	check(t, err)
	defer func() { _ = response.Body.Close() }()
	description, err := io.ReadAll(response.Body)
	check(t, err)
	client, err := os.ReadFile("testdata/client.mts")
	check(t, err)
	folder, modules := t.TempDir(), testkit.Tool(t, "npm/node_modules")
	in := func(name string) string { return filepath.Join(folder, name) }
	check(t, os.WriteFile(in("openapi.json"), description, 0o600))
	check(t, os.WriteFile(in("client.mts"), client, 0o600))
	check(t, os.Symlink(modules, in("node_modules")))
	output(t, modules+"/.bin/openapi-typescript", in("openapi.json"), "--default-non-nullable=false", "-o", in("api.d.ts"))
	output(t, modules+"/.bin/tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022", in("client.mts"))

	out := output(t, "node", in("client.mjs"), address, token)
	var got []string
	for _, line := range regexp.MustCompile(`(?m)^got (.*)`).FindAllStringSubmatch(out, -1) {
		got = append(got, line[1])
	}
	equal(t, "the answers", strings.Join(got, "|"),
		"ok|Geo|nightly|held|Köln am Rhein|409 draft-moved|2|token app|2|Köln am Rhein 304|Köln|C1")
	for path, operations := range decode[struct{ Paths map[string]object }](t, string(description)).Paths {
		for method := range operations {
			contains(t, out, "called "+strings.ToUpper(method)+" "+path+"\n")
		}
	}
}

func TestAGeneratedClientDoesEveryOperationOnTheServer(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		token := fillForAPI(t, store)
		useGeneratedClient(t, serveDQS(t, store, "--files", t.TempDir()), token)
	})
}

func TestAGeneratedClientDoesEveryOperationOnTheFunction(t *testing.T) {
	onEachStore(t, func(t *testing.T, store string) {
		token, s := fillForAPI(t, store), deploy(t, store)
		gateway := httptest.NewServer(s.API)
		defer gateway.Close()
		useGeneratedClient(t, gateway.URL, token)
		if log := s.API.Log(); log == "" || strings.Contains(log, token) {
			t.Error("the log is missing, or has the token")
		}
	})
}

func TestTheRecipesRunAsTheyArePrinted(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "docs/recipes.md"))
	check(t, err)
	store := testkit.SQLite(t)
	token := fillForAPI(t, store)
	env := append(os.Environ(), "DQS_URL="+serveDQS(t, store, "--api-only"), "DQS_TOKEN="+token, "PYTHONUTF8=1",
		"HOME="+t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	for language, run := range map[string][]string{
		"python":     {"recipe.py", testkit.Tool(t, "conda/bin/python")},
		"powershell": {"recipe.ps1", testkit.Tool(t, "powershell/bin/pwsh"), "-NoProfile", "-File"},
	} {
		blocks := regexp.MustCompile("(?s)```" + language + "\n(.*?)```.*?```text\n(.*?)```").FindSubmatch(page)
		script := filepath.Join(t.TempDir(), run[0])
		check(t, os.WriteFile(script, blocks[1], 0o600))
		command := exec.Command(run[1], append(run[2:], script)...)
		command.Env = env
		printed, err := command.CombinedOutput()
		if err != nil || string(printed) != string(blocks[2]) {
			t.Errorf("%s: %v, and it printed:\n%s", language, err, printed)
		}
	}
}
