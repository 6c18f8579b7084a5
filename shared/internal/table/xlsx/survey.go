package xlsx

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"

	"dqs/shared/internal/table"
)

// area is where a merged cell is. Columns count from 0.
type area struct{ line, lastLine, column, lastColumn int32 }

func (a area) merge() table.Merge {
	return table.Merge{
		Line: int(a.line), LastLine: int(a.lastLine), Column: int(a.column), LastColumn: int(a.lastColumn),
	}
}

var mergedArea = regexp.MustCompile(`\sref\s*=\s*["']\$?([A-Z]{1,3})\$?(\d{1,7}):\$?([A-Z]{1,3})\$?(\d{1,7})["']`)

// survey finds what must be known before a sheet's first row is read: its merged
// cells, which are listed last, and whether its shared texts come to more than
// the limit. It only looks at the tags, which is many times quicker than parsing.
func (b *workbook) survey(sheet sheetEntry) (areas []area, err error) {
	unpacked, err := b.unpack(sheet.part)
	if err != nil {
		return nil, err
	}
	tags := bufio.NewReaderSize(unpacked, 64<<10)
	var sharedBytes int64
	var isShared bool // the current cell
	for {
		// A tag, and the text that follows it.
		tag, err := tags.ReadSlice('<')
		switch {
		case errors.Is(err, io.EOF):
			slices.SortStableFunc(areas, func(a, b area) int { return cmp.Compare(a.line, b.line) })
			return areas, nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return nil, damaged(err)
		}
		switch name, rest := splitTag(tag); string(name) {
		case "c":
			isShared = bytes.Contains(rest, []byte(`t="s"`)) || bytes.Contains(rest, []byte(`t='s'`))
		case "v":
			if isShared {
				sharedBytes += int64(b.sharedLength(rest))
			}
		case "mergeCell":
			if found, ok := parseArea(rest); ok {
				areas = append(areas, found)
			}
		}
		if sharedBytes > table.MaxBytes || len(areas) > table.MaxRows {
			return nil, table.ErrTooBig
		}
	}
}

// splitTag returns a start tag's name without its prefix, and what follows the name.
func splitTag(tag []byte) (name, rest []byte) {
	start := 0
	for i, c := range tag {
		switch {
		case c == ':':
			start = i + 1
		case c <= ' ' || c == '>' || c == '/':
			return tag[start:i], tag[i:]
		}
	}
	return nil, nil
}

func (b *workbook) sharedLength(afterName []byte) int {
	index, err := strconv.Atoi(string(bytes.Trim(afterName, "<> \t\r\n")))
	if err != nil || index < 0 || index >= b.strings.Len() {
		return 0 // the scanner will say so
	}
	return len(b.strings.At(index))
}

func parseArea(attributes []byte) (area, bool) {
	match := mergedArea.FindSubmatch(attributes)
	if match == nil {
		return area{}, false
	}
	line := func(digits []byte) int32 {
		number, _ := strconv.Atoi(string(digits)) // the pattern has checked it
		return int32(number)
	}
	column := func(letters []byte) int32 { return int32(columnNumber(string(letters)) - 1) }
	found := area{
		line: line(match[2]), lastLine: line(match[4]), column: column(match[1]), lastColumn: column(match[3]),
	}
	return found, found.column < table.MaxColumns
}
