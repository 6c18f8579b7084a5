package dump

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/kb"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refuses(t *testing.T, err error, want string) {
	t.Helper()
	if kb.AsProblem(err) == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a problem that says %q", err, want)
	}
}

// twoDomains returns the domains A and B, each with that one value. The dump calls midway between them.
func twoDomains(value string, midway func()) []Domain {
	domain := func(name string, first func()) Domain {
		named := definition.Named{Name: name, Definition: definition.Bare(kb.String)}
		return Domain{Named: named, Values: func(yield func(before, after kb.Value) bool) {
			if first != nil {
				first()
			}
			yield(kb.Value{}, kb.Value{Text: value})
		}}
	}
	return []Domain{domain("A", nil), domain("B", midway)}
}

func valuesOf(domains []Loaded) (values []string) {
	for _, d := range domains {
		for v := range d.Values.After.All() {
			values = append(values, v.Text)
		}
	}
	return values
}

func loadsAs(t *testing.T, folder, value string) {
	t.Helper()
	domains, _, err := Read(t.Context(), folder)
	if got := valuesOf(domains); err != nil || !slices.Equal(got, []string{value, value}) {
		t.Errorf("got %q, %v; want %q in both domains", got, err, value)
	}
}

func hasOnlyTheDump(t *testing.T, folder string) {
	t.Helper()
	if files, err := os.ReadDir(folder); err != nil || len(files) != 3 {
		t.Errorf("the folder has %v: %v", files, err)
	}
}

func TestADumpKeepsOthersOutOfItsFolderOnly(t *testing.T) {
	folder, elsewhere := t.TempDir(), t.TempDir()
	must(t, Write(t.Context(), folder, twoDomains("old", nil), nil))
	must(t, Write(t.Context(), folder, twoDomains("first", func() {
		for range 2 { // the first refusal must leave the lock in place
			refuses(t, Write(t.Context(), folder, twoDomains("second", nil), nil), "another dump is being written")
		}
		must(t, Write(t.Context(), elsewhere, twoDomains("second", nil), nil))
		loadsAs(t, folder, "old")
	}), nil))
	loadsAs(t, folder, "first")
	hasOnlyTheDump(t, folder)
}

func TestManyDumpsAndLoadsAtOnceNeverMix(t *testing.T) {
	folder := t.TempDir()
	must(t, Write(t.Context(), folder, twoDomains("old", nil), nil))
	var all sync.WaitGroup
	for writer := range 4 {
		all.Go(func() {
			for round := range 100 {
				err := Write(t.Context(), folder, twoDomains(fmt.Sprint(writer, "/", round), nil), nil)
				// Windows also refuses to replace a file that is being read.
				if err != nil && kb.AsProblem(err) == nil && !os.IsPermission(err) {
					t.Error(err)
				}
				domains, _, err := Read(t.Context(), folder)
				if got := valuesOf(domains); err == nil && (len(got) != 2 || got[0] != got[1]) {
					t.Errorf("loaded %q", got)
				}
			}
		})
	}
	all.Wait()
	must(t, Write(t.Context(), folder, twoDomains("last", nil), nil))
	loadsAs(t, folder, "last")
	hasOnlyTheDump(t, folder)
}

func TestAKilledDumpDoesNotBlockTheNext(t *testing.T) {
	const victimsFolder = "DQS_TEST_DUMP_TO"
	if folder := os.Getenv(victimsFolder); folder != "" {
		must(t, Write(t.Context(), folder, twoDomains("killed", func() {
			fmt.Println("midway")
			_, _ = io.Copy(io.Discard, os.Stdin) // until it is killed
		}), nil))
		return
	}
	folder := t.TempDir()
	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), victimsFolder+"="+folder)
	_, err := victim.StdinPipe()
	must(t, err)
	output, err := victim.StdoutPipe()
	must(t, err)
	must(t, victim.Start())
	if line, err := bufio.NewReader(output).ReadString('\n'); line != "midway\n" {
		t.Fatalf("the other process said %q: %v", line, err)
	}
	refuses(t, Write(t.Context(), folder, twoDomains("early", nil), nil), "another dump is being written")

	must(t, victim.Process.Kill())
	_ = victim.Wait() // which reports the kill
	must(t, Write(t.Context(), folder, twoDomains("next", nil), nil))
	loadsAs(t, folder, "next")
	hasOnlyTheDump(t, folder)
}
