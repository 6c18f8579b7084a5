//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"dqs/functions/e2e/stack"
	"dqs/shared/testkit"
)

func cleanseFunctionWith(b *testing.B, values int) *stack.Function {
	store := testkit.SQLite(b)
	var list strings.Builder
	list.WriteString("Value\n")
	for i := range values {
		fmt.Fprintln(&list, "Town", i)
	}
	path := filepath.Join(b.TempDir(), "list.csv")
	check(b, os.WriteFile(path, []byte(list.String()), 0o644))
	check(b, exec.Command("go", "run", "dqs/cmd/dqs", "import", path, "--store", store, "--kb", "K", "--domain", "D", "--create").Run())
	deployment, err := servers.Deploy(b.Context(), fmt.Sprint("warm", values), "DQS_STORE="+store)
	check(b, err)
	b.Cleanup(deployment.Stop)
	return deployment.Cleanse
}

// BenchmarkWarmRecord reports the median time of a call with one record, through the emulator.
func BenchmarkWarmRecord(b *testing.B) {
	const calls = 201
	functions := []*stack.Function{cleanseFunctionWith(b, 1_000_000), cleanseFunctionWith(b, 100)}
	times := make([][]time.Duration, len(functions))
	for call := range calls {
		for i, function := range functions {
			started := time.Now()
			answer, err := function.Invoke(b.Context(), fmt.Appendf(nil, `{"records": [{"C": "town %d"}], "knowledgeBase": "K", "map": {"C": "D"}}`, call%100))
			if times[i] = append(times[i], time.Since(started)); err != nil || !strings.Contains(string(answer), `"C_Status":"Corrected"`) {
				b.Fatal(string(answer), err)
			}
		}
	}
	median := func(of int) float64 { return slices.Sorted(slices.Values(times[of]))[calls/2].Seconds() * 1000 }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[0][0].Seconds()*1000, "ms-first")
	b.ReportMetric(median(0), "ms")
	b.ReportMetric(median(0)/median(1), "x-hundred")
}
