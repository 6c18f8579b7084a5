package formats

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"dqs/shared/internal/table"
)

func TestLimits(t *testing.T) {
	// Members of a gzip file may follow one another, so a bomb is quick to make.
	bomb := func(start, filling string) string {
		return gzipped(start) + strings.Repeat(gzipped(strings.Repeat(filling, 8<<20/len(filling))), 1024)
	}
	var declared bytes.Buffer
	archive := zip.NewWriter(&declared)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 3 << 30})
	_ = archive.Close()
	endlessCell := withSheet(t, func(w io.Writer) {
		_, _ = io.WriteString(w, sheetStart+`<row><c><v>`+strings.Repeat("1", 33<<20))
	})
	full := strings.Repeat("x", table.MaxRowBytes)
	check(t, []readCase{
		{"1 MiB", "Value\n" + full + "\n", Options{}, "2:" + full},
		{"over 1 MiB", "Value\n" + full + "xxx\n", Options{}, "!line 2…1 MiB"},
		{"over 1 MiB of JSON", `{"value":"` + full + `"}`, Options{}, "!1 MiB"},
		{"1,000 columns", "Value" + strings.Repeat(",c", 999), Options{}, ""},
		{"1,001 columns", "Value" + strings.Repeat(",c", 1000), Options{}, "!1,000 columns"},
		{"1,001 cells", "Value\na" + strings.Repeat(",c", 1000), Options{}, "!line 2…1,000 columns"},
		{"8 GiB of zeros", bomb("", "\x00"), Options{}, "!1 MiB"},
		{"8 GiB of line ends", bomb("Value", "\n"), Options{}, "!10 million blank rows"},
		{"a zip of 3 GiB", declared.String(), Options{}, "!2 GiB"},
		{"an endless cell", endlessCell, Options{}, "!1 MiB"},
	})
}

func TestUnpackingStopsAt2GiB(t *testing.T) {
	content, err := unpack(t.Context(), strings.NewReader(strings.Repeat(gzipped(strings.Repeat("a", 8<<20)), 1024)), false)
	if err != nil {
		t.Fatal(err)
	}
	if read, err := io.Copy(io.Discard, content); !errors.Is(err, table.ErrTooBig) || read < table.MaxBytes || read > table.MaxBytes+1<<20 {
		t.Errorf("read %d bytes: %v", read, err)
	}
}

func TestASharedTextCountsEachTimeThatItIsUsed(t *testing.T) {
	oneText := book(t, func(_ *excelize.File, set func(string, any, string)) { set("A1", strings.Repeat("x", 32_000), "") })
	content := replaceSheet(t, oneText, func(w io.Writer) {
		_, _ = io.WriteString(w, sheetStart+strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 100_000)+`</sheetData></worksheet>`)
	})
	if _, err := Open(t.Context(), strings.NewReader(content), Options{Wanted: []string{"Value"}}); !errors.Is(err, table.ErrTooBig) {
		t.Errorf("before any row is read: %v", err)
	}
}
