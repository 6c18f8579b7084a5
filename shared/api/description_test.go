//go:build lint

package api

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

// released is the description that programs may have been written against.
const released = "testdata/released.json"

var release = flag.Bool("release", false, "make today's description the released one")

func served() []byte {
	got := httptest.NewRecorder()
	New(Options{}).ServeHTTP(got, httptest.NewRequest(get, descriptionPath, nil))
	return got.Body.Bytes()
}

// findings runs a tool with the description's path as its last argument, and returns what it says if it fails.
func findings(t *testing.T, description []byte, tool string, args ...string) string {
	path := filepath.Join(t.TempDir(), "openapi.json")
	must(t, os.WriteFile(path, description, 0o600))
	command := exec.Command(testkit.Tool(t, tool), append(args, path)...)
	command.Env = append(os.Environ(), "REDOCLY_TELEMETRY=off", "REDOCLY_SUPPRESS_UPDATE_NOTICE=true")
	if out, err := command.CombinedOutput(); err != nil {
		return fmt.Sprintf("%s%v", out, err)
	}
	return ""
}

func TestALinterAcceptsTheDescription(t *testing.T) {
	lint := func(description []byte) string {
		return findings(t, description, "npm/node_modules/.bin/redocly", "lint", "--extends=recommended", "--format=stylish")
	}
	if found := lint(served()); found != "" {
		t.Error(found)
	}
	if found := lint(bytes.Replace(served(), []byte("schemas/Problem"), []byte("schemas/Missing"), 1)); !strings.Contains(found, "no-unresolved-refs") {
		t.Errorf("the linter misses a wrong reference: %s", found)
	}
}

func TestTheDescriptionBreaksNoProgramOfTheReleasedOne(t *testing.T) {
	breaks := func(description []byte) string {
		return findings(t, description, "bin/oasdiff", "breaking", "--fail-on", "WARN", released)
	}
	if *release {
		var compact bytes.Buffer
		must(t, json.Compact(&compact, served()))
		must(t, os.WriteFile(released, compact.Bytes(), 0o600))
	}
	if found := breaks(served()); found != "" {
		t.Fatal(found)
	}
	for old, renamed := range map[string]string{`"/api/v1/runs"`: `"/api/v1/jobs"`, `"ifDraft"`: `"draftId"`, `"synonyms"`: `"aliases"`} {
		if found := breaks(bytes.ReplaceAll(served(), []byte(old), []byte(renamed))); !strings.Contains(found, strings.Trim(old, `"`)) {
			t.Errorf("renaming %s passes: %s", old, found)
		}
	}
}
