//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"dqs/shared/testkit"
)

func manualPage(t *testing.T, name string) string {
	content, err := os.ReadFile(filepath.Join(testkit.Root(), name))
	must(t, err)
	return string(content)
}

var codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// example is some commands, and what the page says that they print.
type example struct{ commands, printed string }

func examplesOn(page string) (all []example) {
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		switch block[1] {
		case "sh":
			all = append(all, example{commands: block[2]})
		case "text":
			all[len(all)-1].printed += block[2]
		}
	}
	return all
}

// follow runs the examples in one shell. Each printed line must be there as it stands, with … for what varies.
func follow(t *testing.T, examples []example, folder string, env ...string) {
	const separator = "-- the next example --\n"
	script := "set -e\n"
	for _, e := range examples {
		script += e.commands + "echo '" + strings.TrimSpace(separator) + "'\n"
	}
	shell := exec.Command("sh", "-c", script)
	shell.Dir, shell.Env = folder, append(os.Environ(), env...)
	out, err := shell.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	outputs := strings.Split(strings.NewReplacer("\ufeff", "", "\r", "").Replace(string(out)), separator)
	for i, e := range examples {
		var pattern string
		for line := range strings.Lines(e.printed) {
			pattern += "^" + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*") + "(?s:.*)"
		}
		if !regexp.MustCompile("(?m)" + pattern).MatchString(outputs[i]) {
			t.Errorf("%s\nprints\n%s\nand not\n%s", e.commands, outputs[i], e.printed)
		}
	}
}

func TestTheTutorialRunsAsItIsPrinted(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(filepath.Join(folder, "docs"), os.DirFS(filepath.Join(testkit.Root(), "docs"))))
	follow(t, examplesOn(manualPage(t, "docs/tutorial.md")), folder, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"), "DQS_STORE=dqs.db")
}

func TestTheReadmeRunsAsItIsPrinted(t *testing.T) {
	installed, store := t.TempDir(), testkit.SQLite(t)
	examples := examplesOn(manualPage(t, "README.md"))
	// Of the later ones, the first does not end, the second is this very run, and the third needs AWS.
	if later := examples[1:]; fmt.Sprint(later) != "[{dqs serve\n } {make test\n } {sam build && sam deploy --guided\n }]" {
		t.Fatalf("these are not run: %v", later)
	}
	follow(t, examples[:1], testkit.Root(), "GOBIN="+installed, "PATH="+installed+":"+os.Getenv("PATH"), "DQS_STORE="+store)

	server := exec.Command(filepath.Join(installed, "dqs"), "serve", "--listen", "127.0.0.1:0") // since 8080 may be taken
	server.Env = append(os.Environ(), "DQS_STORE="+store, "HOME="+t.TempDir(), "XDG_CACHE_HOME="+t.TempDir())
	out, err := server.StdoutPipe()
	must(t, errors.Join(err, server.Start()))
	defer func() { _, _ = server.Process.Kill(), server.Wait() }()
	address, _ := bufio.NewReader(out).ReadString('\n')
	jar, _ := cookiejar.New(nil)
	response, err := (&http.Client{Jar: jar}).Get(strings.TrimSpace(address))
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	home, err := io.ReadAll(response.Body)
	must(t, err)
	says(t, string(home), "Demo")
}

var (
	link      = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchorsOn returns those that GitHub makes of a page's headings.
func anchorsOn(page string) (anchors []string) {
	for _, found := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return anchors
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	names, err := fs.Glob(os.DirFS(testkit.Root()), "docs/*.md")
	must(t, err)
	for _, name := range append(names, "README.md") {
		if name != "README.md" && !strings.Contains(manualPage(t, "README.md"), "("+name+")") {
			t.Errorf("the README does not list %s", name)
		}
		for _, found := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(manualPage(t, name), ""), -1) {
			address, err := url.Parse(found[1])
			must(t, err)
			if address.Scheme == "https" {
				continue // tests reach no other host
			}
			target := name
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(name), address.Path)
			}
			_, missing := os.Stat(filepath.Join(testkit.Root(), target))
			if missing != nil || address.Fragment != "" && !slices.Contains(anchorsOn(manualPage(t, target)), address.Fragment) {
				t.Errorf("%s: %s leads nowhere", name, found[1])
			}
		}
	}
}
