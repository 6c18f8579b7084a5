//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"dqs/functions/e2e/stack"
	"dqs/shared/testkit"
)

// askReaders runs testdata/readers.py, and returns the folder with the files that it has had dqs write.
func askReaders(t *testing.T, mode, data string) string {
	t.Parallel()
	store, folder := testkit.SQLite(t), t.TempDir()
	cities := filepath.Join(folder, "cities.csv")
	check(t, os.WriteFile(cities, []byte(header+"New York,,NYC\n"), 0o644))
	runDQS(t, store, "import", cities, "--kb", "K", "--domain", "City", "--create")
	program, err := buildDQS()
	check(t, err)
	python := stack.Tool("readers/bin/python")
	if out, err := exec.Command(python, "testdata/readers.py", mode, program, store, folder, data).CombinedOutput(); err != nil || len(out) > 0 {
		t.Errorf("%v\n%s", err, out)
	}
	return folder
}

func TestOtherProgramsReadWhatWeWrite(t *testing.T) {
	folder := askReaders(t, "own", filepath.Join(testkit.Root(), "shared", "cleanse", "testdata"))
	for file, query := range map[string]string{
		"t.parquet":    "SELECT d = -1.25 AND day = DATE '2024-02-29'",
		"both.parquet": "SELECT price = -12345678901234567890.12 AND pairs['k'] = 1",
	} {
		equal(t, file, only(t, duckDB(t, query+" FROM '"+filepath.Join(folder, file)+"' LIMIT 1")), "true")
	}
}

// The files are those in the folder data of github.com/apache/parquet-testing.
func TestApachesParquetFilesAreReadAsPyarrowReadsThem(t *testing.T) {
	askReaders(t, "public", testkit.Data(t, "parquet-testing"))
}
