//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"dqs/shared/testkit"
)

func TestAKilledRunOfAnEntitySetIsWholeOrAbsent(t *testing.T) {
	testkit.EachStore(t, func(t *testing.T, store string) {
		const rows, kills = 1500, 15
		// Each night replaces a third of the records, and keeps those about which there is a decision.
		args := func(night int) []string {
			content, path := "Id,Name\nx,Alpha\ny,Omega\n", filepath.Join(t.TempDir(), "rows.csv")
			var lines strings.Builder
			for i := range rows {
				fmt.Fprintf(&lines, "k%d,%d\n", night*rows/3+i, (night*rows/3+i)/2)
			}
			must(t, os.WriteFile(path, []byte(content+lines.String()), 0o600))
			return []string{"match", path, "--kb", "K", "--entities", "S", "--key", "Id", "--on", "Name", "--mode", "replace", "-o", path + ".out"}
		}
		dqs(t, store, args(0)...)
		dqs(t, store, "entity", "same", "x", "y", "--kb", "K", "--entities", "S")
		started, random, whole := time.Now(), rand.New(rand.NewPCG(1, 2)), 0
		dqs(t, store, args(1)...)
		wait := time.Since(started)
		for night := 2; night < 2+kills; night++ {
			victim := command(store, args(night)...)
			must(t, victim.Start())
			time.Sleep(wait)
			_, _ = victim.Process.Kill(), victim.Wait()
			// A kill that came too early is followed by a later one and the other way round, so most land near the commit.
			step := 1 + random.Float64()/3
			switch repeated := dqs(t, store, args(night)...); {
			case strings.Contains(repeated, " 0 added, 0 changed, 0 removed"):
				whole, step = whole+1, 1/step
			case !strings.Contains(repeated, " 500 added, 0 changed, 500 removed"):
				t.Fatalf("kill %d left a part of its run: %s", night, repeated)
			}
			wait = time.Duration(float64(wait) * step)
			// No id is lost or given twice, so they count up without a gap.
			const figures = "SELECT COUNT(*) FROM (SELECT COUNT(*) AS n, COUNT(DISTINCT entity_id) AS ids, MAX(entity_id) AS highest FROM dqs.entity_records) x"
			if count(t, store, fmt.Sprintf("%s WHERE n = %d AND ids = %d AND highest = %d", figures, rows+2, rows/2+1, 2+rows/2+night*rows/6)) != 1 {
				t.Fatalf("after kill %d the set has other records or ids", night)
			}
		}
		if t.Logf("%d of %d killed runs had committed", whole, kills); whole == kills {
			t.Error("no kill came in time")
		}
	})
}
