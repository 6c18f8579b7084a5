//go:build browser

// Package browser does a steward's work in Chromium, on the built dqs serve.
package browser

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"dqs/shared/testkit"
	"dqs/shared/testkit/browser"
)

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "dqs-browser-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "dqs")
	if out, err := exec.Command("go", "build", "-o", binary, "..").CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

// site is a running console, and the command on the same store.
type site struct {
	t               *testing.T
	store, entrance string
}

func serve(t *testing.T, store string, flags ...string) *site {
	t.Helper()
	command := exec.Command(binary, append([]string{"serve", "--listen", "127.0.0.1:0", "--store", store, "--files", t.TempDir()}, flags...)...)
	var log bytes.Buffer
	command.Stderr = &log
	out, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt)
		if err := command.Wait(); err != nil || strings.Contains(log.String(), "ERROR") {
			t.Errorf("dqs serve: %v\n%s", err, &log)
		}
	})
	entrance, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return &site{t, store, strings.TrimSpace(entrance)}
}

func onEachStore(t *testing.T, test func(t *testing.T, s *site)) {
	testkit.EachStore(t, func(t *testing.T, store string) { test(t, serve(t, store)) })
}

// steward opens a new browser, and follows those links.
func (s *site) steward(links ...string) *browser.Browser {
	s.t.Helper()
	b := browser.Start(s.t)
	b.Open(s.entrance)
	b.Follow(links...)
	return b
}

func (s *site) dqs(input string, args ...string) string {
	s.t.Helper()
	command := exec.Command(binary, append(args, "--store", s.store, "--kb", "Geo")...)
	command.Stdin = strings.NewReader(input)
	command.Dir = s.t.TempDir()
	out, _ := command.Output() // a failed import is part of some stories
	return string(out)
}

func (s *site) load(domain, content string, flags ...string) {
	s.t.Helper()
	s.dqs(content, append([]string{"import", "-", "--domain", domain, "--create"}, flags...)...)
}

// has checks a domain's values, as "Bonn,0, NYC,2,New York".
func (s *site) has(domain, want string, flags ...string) {
	s.t.Helper()
	lines := strings.Split(strings.TrimSpace(s.dqs("", append([]string{"export", "--domain", domain}, flags...)...)), "\n")
	if got := strings.Join(lines[1:], " "); got != want {
		s.t.Fatalf("%s %v has %q, want %q", domain, flags, got, want)
	}
}

const cities = "Value,Synonym\nBonn,\nKöln,Cologne\nNew York,NYC\nUlm,\n"
