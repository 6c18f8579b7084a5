//go:build bench

// Package bench runs the built dqs beside its peers, and reports ratios.
// docs/performance.md has the method and the figures.
package bench

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "dqs-bench-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "dqs")
	build := exec.Command("go", "build", "-o", binary, "..")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

// cost is what a whole process took.
type cost struct {
	seconds, megabytes float64
	output             string
}

// head keeps only the start of an output, since a child's peak memory counts ours.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), 1<<16-len(*h))]...)
	return len(p), nil
}

// forgetOwnPeak is for after a benchmark that has loaded much itself. Linux would count that for every later child.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // which other systems lack
}

func run(b *testing.B, program string, args ...string) cost {
	b.Helper()
	command := exec.Command(program, args...)
	var out head
	command.Stdout, command.Stderr = &out, &out
	started := time.Now()
	if err := command.Run(); err != nil {
		b.Fatalf("%s %v: %v\n%s", program, args, err, out)
	}
	peak := float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return cost{time.Since(started).Seconds(), peak / 1e6, string(out)}
}

func (c cost) saying(b *testing.B, want string, args ...any) cost {
	b.Helper()
	if want = fmt.Sprintf(want, args...); !strings.Contains(c.output, want) {
		b.Fatalf("want %q in:\n%s", want, c.output)
	}
	return c
}

// medians runs the rivals in turn, so that a busy moment hits them alike, and
// returns each one's median time with its highest memory.
func medians(rounds int, rivals ...func() cost) []cost {
	all := make([][]cost, len(rivals))
	for range rounds {
		for i, rival := range rivals {
			all[i] = append(all[i], rival())
		}
	}
	result := make([]cost, len(rivals))
	for i, costs := range all {
		slices.SortFunc(costs, func(a, b cost) int { return int((a.seconds - b.seconds) * 1e9) })
		result[i] = costs[len(costs)/2]
		for _, c := range costs {
			result[i].megabytes = max(result[i].megabytes, c.megabytes)
		}
	}
	return result
}

// compare reports our time, the other's, and their ratio.
func compare(b *testing.B, ours, other cost, otherName string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ours.seconds, "s")
	b.ReportMetric(other.seconds, "s-"+otherName)
	b.ReportMetric(ours.seconds/other.seconds, "x-"+otherName)
	if ours.megabytes > 0 {
		b.ReportMetric(ours.megabytes, "MB")
	}
}

// name returns the i-th of up to 40 million distinct names, such as "Mokaru Tebi".
// Consecutive ones are far apart in any order, so a file of them is shuffled.
func name(i int) string {
	const syllables, consonants, vowels = 5, "bcdfghklmnprstvz", "aeiou"
	n := uint64(i) * 2_654_435_761 % (80 * 80 * 80 * 80 * 80)
	var s []byte
	for syllable := range syllables {
		c := consonants[n%16]
		if syllable == 3 {
			s = append(s, ' ')
		}
		if syllable%3 == 0 {
			c -= 'a' - 'A'
		}
		s, n = append(s, c, vowels[n/16%5]), n/80
	}
	return string(s)
}

func synonym(i int) string { return name(20_000_000 + i) }

func valuesIn(rows int) int { return rows + (rows+2)/3 }

func writeLines(b *testing.B, header string, count int, line func(i int) string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "rows.csv")
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	w := bufio.NewWriter(file)
	_, _ = w.WriteString(header)
	for i := range count {
		_, _ = w.WriteString(line(i) + "\n")
	}
	if w.Flush() != nil || file.Close() != nil {
		b.Fatal("cannot write", path)
	}
	return path
}

// importFile has that many rows from first on, a third of them with a synonym.
func importFile(b *testing.B, first, rows int) string {
	return writeLines(b, "LeadingValue,Type,Synonym\n", rows, func(i int) string {
		if i%3 == 0 {
			return name(first+i) + ",0," + synonym(first+i)
		}
		return name(first+i) + ",0,"
	})
}

// valuesFile has importFile's values, one a line, for a peer that cannot split rows.
func valuesFile(b *testing.B, rows int) string {
	return writeLines(b, "", rows, func(i int) string {
		if i%3 == 0 {
			return name(i) + ",0,\n" + synonym(i) + ",2," + name(i)
		}
		return name(i) + ",0,"
	})
}

func importInto(b *testing.B, store, file string, flags ...string) cost {
	b.Helper()
	return run(b, binary, append([]string{"import", file, "--store", store, "--kb", "K", "--domain", "D", "--create"}, flags...)...)
}

// scratch gives work a path in a folder that is gone afterwards.
func scratch(b *testing.B, work func(path string) cost) func() cost {
	return func() cost {
		folder := b.TempDir()
		defer func() { _ = os.RemoveAll(folder) }()
		return work(filepath.Join(folder, "store.db"))
	}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// startServer returns the address that dqs serve prints.
func startServer(b *testing.B, flags ...string) (address string, pid int) {
	server := exec.Command(binary, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	out, err := server.StdoutPipe()
	if err != nil || server.Start() != nil {
		b.Fatal("cannot start dqs serve", err)
	}
	b.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	entrance, _ := bufio.NewReader(out).ReadString('\n')
	return strings.TrimSpace(entrance), server.Process.Pid
}
