package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// served is a dqs serve --api-only, and a viewer's token for it.
type served struct{ address, token string }

func serveAPI(t *testing.T, store string) served {
	token := strings.TrimSpace(dqs(t, store, "token", "create", "app", "--role", "viewer"))
	server := command(store, "serve", "--api-only", "--listen", "127.0.0.1:0")
	out, err := server.StdoutPipe()
	must(t, errors.Join(err, server.Start()))
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	return served{strings.TrimSpace(address), token}
}

func (s served) ask(t *testing.T, method, path, body string) (status int, answer []byte) {
	request, err := http.NewRequest(method, s.address+path, strings.NewReader(body))
	must(t, err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	answer, err = io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, answer
}

func randomRecords(random *rand.Rand) string {
	cells := []string{
		`"NYC"`, `" new  york "`, `"Nwe York"`, `"KÖLN"`, `"Koln"`, `"tbd"`, `"N/A"`, `"Ulm"`, `""`, `null`, `"=1+1"`, `"<b>&"`, `"\u2028"`,
		`7`, `1.50`, `1e2`, `12345678901234567890.10`, `"1,5"`, `true`, `[1]`, `{"a":"b"}`, `"Denver, CO"`,
	}
	records := make([]string, 1+random.IntN(1<<random.IntN(10)))
	for i := range records {
		var fields []string
		for _, key := range []string{"Id", "Town", "Price", "Note"} {
			if i == 0 || random.IntN(5) > 0 {
				fields = append(fields, fmt.Sprintf("%q:%s", key, cells[random.IntN(len(cells))]))
			}
		}
		records[i] = "{" + strings.Join(fields, ",") + "}"
	}
	return "[" + strings.Join(records, ",") + "]"
}

func TestTheAPICleansesExactlyAsTheCommandDoes(t *testing.T) {
	store, random := testkit.SQLite(t), rand.New(rand.NewPCG(3, 4))
	cities := file(t, "Value,Type,Synonym\nNew York,0,NYC\nKöln,0,\ntbd,1,\nDQS_NULL,0,N/A\n")
	dqs(t, store, "import", cities, "--kb", "K", "--domain", "City", "--create")
	dqs(t, store, "import", file(t, "Value\n1.5\n100\n"), "--kb", "K", "--domain", "Price", "--create", "--data-type", "decimal")
	api, path := serveAPI(t, store), filepath.Join(t.TempDir(), "records.json")
	if status, _ := api.ask(t, "GET", "/", ""); status != http.StatusNotFound {
		t.Errorf("--api-only serves a page: %d", status)
	}
	for round := range 45 {
		records, option := randomRecords(random), [][2]string{{"--json"}, {"--suggest", `"suggest":true,`}, {"--auto-correct", `"autoCorrect":true,`}}[round%3]
		must(t, os.WriteFile(path, []byte(records), 0o600))
		summary := dqs(t, store, "cleanse", path, "--kb", "K", "--map", "Price=Price", "--map", "Town=City", "-o", path+".jsonl", "--json", option[0])
		want, err := os.ReadFile(path + ".jsonl")
		must(t, err)

		_, answer := api.ask(t, "POST", "/api/v1/cleanse", `{"knowledgeBase":"K","map":{"Town":"City","Price":"Price"},`+option[1]+`"records":`+records+`}`)
		var got struct{ Records []json.RawMessage }
		var ours, theirs map[string]any
		must(t, errors.Join(json.Unmarshal(answer, &got), json.Unmarshal(answer, &ours), json.Unmarshal([]byte(summary), &theirs)))
		var lines strings.Builder
		for _, record := range got.Records {
			lines.WriteString(string(record) + "\n")
		}
		if delete(ours, "records"); lines.String() != string(want) || !reflect.DeepEqual(ours, theirs) {
			t.Fatalf("for %.500s\nthe API gives %.900s\n%v\nand the command %.900s\n%v", records, &lines, ours, want, theirs)
		}
	}
}
