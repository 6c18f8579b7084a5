//go:build unix

package dump

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// readInterrupted makes the first domain's file a pipe, and so can act while Read is between the files.
func readInterrupted(t *testing.T, folder string, meanwhile func()) error {
	path := filepath.Join(folder, "A.csv")
	content, err := os.ReadFile(path)
	must(t, err)
	must(t, os.Remove(path))
	must(t, syscall.Mkfifo(path, 0o600))
	outcome := make(chan error, 1)
	go func() {
		_, _, err := Read(t.Context(), folder)
		outcome <- err
	}()
	pipe, err := os.OpenFile(path, os.O_WRONLY, 0) // returns once Read has opened it
	must(t, err)
	must(t, os.Remove(path))
	must(t, os.WriteFile(path, content, 0o644))
	meanwhile()
	_, err = pipe.Write(content)
	must(t, err)
	must(t, pipe.Close())
	return <-outcome
}

func TestALoadRefusesADumpThatIsReplacedMeanwhile(t *testing.T) {
	folder := t.TempDir()
	must(t, Write(t.Context(), folder, twoDomains("old", nil), nil))
	err := readInterrupted(t, folder, func() { must(t, Write(t.Context(), folder, twoDomains("new", nil), nil)) })
	refuses(t, err, "was replaced while it was read")
	loadsAs(t, folder, "new")
}

func TestALoadRefusesADumpThatIsHalfReplacedMeanwhile(t *testing.T) {
	folder, other := t.TempDir(), t.TempDir()
	must(t, Write(t.Context(), folder, twoDomains("old", nil), nil))
	must(t, Write(t.Context(), other, twoDomains("new", nil), nil))
	err := readInterrupted(t, folder, func() {
		must(t, os.WriteFile(filepath.Join(folder, unfinishedName), nil, 0o644))
		must(t, os.Rename(filepath.Join(other, "B.csv"), filepath.Join(folder, "B.csv")))
	})
	refuses(t, err, "was not finished")
}

func TestALoadOverlooksOtherChangesInTheFolder(t *testing.T) {
	folder := t.TempDir()
	must(t, Write(t.Context(), folder, twoDomains("old", nil), nil))
	addReadme := func() { must(t, os.WriteFile(filepath.Join(folder, "README.md"), nil, 0o644)) }
	if err := readInterrupted(t, folder, addReadme); err != nil {
		t.Error(err)
	}
}
