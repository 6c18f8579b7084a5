package xlsx

import (
	"fmt"
	"io"
	"testing"

	"github.com/xuri/excelize/v2"

	"dqs/shared/internal/table"
)

// BenchmarkWrite shows whether our writer earns its keep.
func BenchmarkWrite(b *testing.B) {
	const rows = 200_000
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	b.Run("ours", func(b *testing.B) {
		for b.Loop() {
			w, err := Format{}.NewWriter(io.Discard, table.Layout{}, []string{"Value", "Type", "CorrectTo"})
			must(err)
			for i := range rows {
				must(w.Write(&table.Row{Cells: []string{fmt.Sprint("value ", i), "2", "leading value"}}))
			}
			must(w.Close())
		}
	})
	b.Run("excelize", func(b *testing.B) {
		for b.Loop() {
			f := excelize.NewFile()
			w, err := f.NewStreamWriter("Sheet1")
			must(err)
			for i := range rows {
				must(w.SetRow(fmt.Sprint("A", i+2), []any{fmt.Sprint("value ", i), "2", "leading value"}))
			}
			must(w.Flush())
			must(f.Write(io.Discard))
			must(f.Close())
		}
	})
}
