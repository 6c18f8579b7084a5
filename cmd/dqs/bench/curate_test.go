//go:build bench

package bench

import (
	"testing"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/testkit"
)

// byHand returns an edit, a look-up and a page by prefix, in a domain of that many rows.
func byHand(b *testing.B, store string, rows int) []func() cost {
	importInto(b, store, importFile(b, 0, rows))
	c, err := catalog.Open(b.Context(), store, catalog.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = c.Close() })
	round, place := 0, catalog.Place{KnowledgeBase: "K", Domain: "D"}
	// On an open connection, since starting a process would hide any difference.
	timed := func(work func() error) func() cost {
		return func() cost {
			started := time.Now()
			if err := work(); err != nil {
				b.Fatal(err)
			}
			return cost{seconds: time.Since(started).Seconds()}
		}
	}
	return []func() cost{
		timed(func() error {
			round++
			_, err := c.Edit(b.Context(), catalog.Write{KnowledgeBase: "K"}, "D", catalog.Edit{Action: catalog.Rename, Value: name(3 * round), Other: name(million + round)})
			return err
		}),
		timed(func() error {
			_, _, err := c.ShowValue(b.Context(), place, name(million+round))
			return err
		}),
		timed(func() error {
			_, err := c.FindValues(b.Context(), place, catalog.ValueFilter{Text: name(round)[:1], Limit: 5})
			return err
		}),
	}
}

func BenchmarkByHand(b *testing.B) {
	for title, newStore := range map[string]func(testing.TB) string{"sqlite": testkit.SQLite, "sqlserver": testkit.SQLServer} {
		b.Run(title, func(b *testing.B) {
			large, small := byHand(b, newStore(b), million*3/4), byHand(b, newStore(b), 75)
			costs := medians(21, large[0], small[0], large[1], small[1], large[2], small[2])
			b.ReportMetric(0, "ns/op")
			for i, work := range []string{"edit", "show", "find"} {
				b.ReportMetric(costs[2*i].seconds*1000, "ms-"+work)
				b.ReportMetric(costs[2*i].seconds/costs[2*i+1].seconds, "x-hundred-"+work)
			}
		})
	}
}
