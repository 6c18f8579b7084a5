//go:build e2e

package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"dqs/functions/e2e/stack"
	"dqs/shared/testkit"
)

var buildDQS = sync.OnceValues(func() (string, error) {
	path := filepath.Join(servers.Dir, "dqs")
	return path, exec.Command("go", "build", "-C", testkit.Root(), "-o", path, "./cmd/dqs").Run()
})

func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.Command(program, args...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, &stderr)
	}
	return string(out)
}

func runDQS(t *testing.T, store string, args ...string) string {
	t.Helper()
	program, err := buildDQS()
	check(t, err)
	return output(t, program, append(args, "--store", store)...)
}

// duckDB returns each row as its cells with | between them.
func duckDB(t *testing.T, statements string) []string {
	t.Helper()
	out := output(t, stack.Tool("conda/bin/duckdb"), "-list", "-noheader", "-c", "SET autoinstall_known_extensions = false; "+statements)
	return strings.FieldsFunc(out, func(r rune) bool { return r == '\n' })
}
