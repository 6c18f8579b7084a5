package parquet

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
)

// file is what a footer says.
type file struct {
	footer
	content *io.SectionReader
	fields  []field
	arrow   *arrowSchema // nil if it has none that fits

	calendar        calendar
	hasOldTimestamp bool // that has been read
}

func openFile(content *io.SectionReader) (*file, error) {
	encoded, err := readFooter(content)
	if err != nil {
		return nil, err
	}
	f := &file{content: content}
	if f.footer, err = decode[footer](encoded); err != nil {
		return nil, damaged(err)
	}
	if f.Encryption != nil {
		return nil, errEncrypted
	}
	annotated, err := decode[annotations](encoded)
	if err != nil {
		return nil, damaged(err)
	}
	f.calendar = f.sparkCalendar()
	parser := schemaParser{file: f, annotations: annotated}
	root := parser.parse(nil)
	f.fields = root.children
	if len(f.fields) > table.MaxColumns {
		return nil, table.TooManyColumns(1)
	}
	f.applyNotes()
	return f, f.checkChunks(root.leaves)
}

func (f *file) checkChunks(leaves int) error {
	for _, group := range f.RowGroups {
		if len(group.Columns) != leaves || group.NumRows < 0 {
			return damaged(errors.New("a row group does not fit the schema"))
		}
		if slices.ContainsFunc(group.Columns, func(c columnChunk) bool { return c.FilePath != "" }) {
			return table.BadFile(problem.UnknownFormat, "this Parquet file only lists others: name one of those")
		}
	}
	return nil
}

func damaged(err error) error {
	if problem.Of(err) != nil {
		return err
	}
	return table.BadFile(problem.DamagedFile, "the Parquet file is cut off or damaged (%.200v): write it again", err)
}

// refuseOnPanic is needed because the library, and we, trust a file's own numbers.
func refuseOnPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = damaged(fmt.Errorf("%v", cause))
	}
}
