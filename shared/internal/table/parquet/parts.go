package parquet

import (
	"cmp"
	"io"
	"math"

	"dqs/shared/internal/table"
	"dqs/shared/internal/table/spool"
)

// remote reads a file from where it is, but for one stretch that has been fetched.
type remote struct {
	table.Ranged
	fetched *spool.File // nil until then
	start   int64
	failure error // of the way to the file, for which the file is not to blame
}

func (r *remote) ReadAt(p []byte, offset int64) (int, error) {
	if r.fetched != nil {
		return r.fetched.Content().ReadAt(p, offset-r.start)
	}
	end := min(offset+int64(len(p)), r.Size())
	if offset < 0 || offset >= end {
		return 0, io.EOF
	}
	content, err := r.Range(offset, end)
	n := 0
	if err == nil {
		n, err = io.ReadFull(content, p[:end-offset])
		_ = content.Close() // only read from
	}
	if r.failure = cmp.Or(r.failure, err); err == nil && n < len(p) {
		err = io.EOF
	}
	return n, err
}

func (r *remote) footer() (*file, error) {
	file, err := openFile(io.NewSectionReader(r, 0, r.Size()))
	return file, cmp.Or(r.failure, err)
}

// Split reads only the footer, and returns runs of row groups of about partBytes when unpacked.
func Split(content table.Ranged, partBytes int64) (parts []table.Part, err error) {
	defer refuseOnPanic(&err)
	file, err := (&remote{Ranged: content}).footer()
	if err != nil {
		return nil, err
	}
	var unpacked int64
	line := 1
	for i, group := range file.RowGroups {
		if i == 0 || unpacked >= partBytes {
			parts, unpacked = append(parts, table.Part{Start: int64(i), Line: line}), 0
		}
		parts[len(parts)-1].End = int64(i + 1)
		line += int(group.NumRows)
		for _, chunk := range group.Columns {
			unpacked += chunk.MetaData.TotalUncompressedSize
		}
	}
	return parts, nil
}

// OpenPart fetches only the footer and the part's row groups.
func OpenPart(content table.Ranged, options table.Options, part table.Part) (t *table.Table, err error) {
	defer refuseOnPanic(&err)
	r := &remote{Ranged: content}
	file, err := r.footer()
	if err != nil {
		return nil, err
	}
	source := &scanner{file: file, groups: file.RowGroups[part.Start:part.End], line: part.Line - 1}
	if err := source.checkSize(); err != nil {
		return nil, err
	}
	if err := r.fetch(source); err != nil {
		return nil, err
	}
	source.Closer = r.fetched
	if t, err = tableOf(source, options); err != nil {
		_ = r.fetched.Close() // err says more
	}
	return t, err
}

func (r *remote) fetch(source *scanner) error {
	start, end := int64(math.MaxInt64), int64(0)
	for _, group := range source.groups {
		for _, chunk := range group.Columns {
			meta := chunk.MetaData
			start, end = min(start, meta.start()), max(end, meta.start()+meta.TotalCompressedSize)
		}
	}
	if start < 0 || start >= end || end > r.Size() {
		return damaged(io.ErrUnexpectedEOF)
	}
	content, err := r.Range(start, end)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }() // only read from
	r.start = start
	r.fetched, err = spool.Copy(content)
	return err
}
