package spool

import (
	"cmp"
	"fmt"
	"io"
	"os"
)

// File is a temporary file. It is unlinked at once where the system allows it,
// so that a killed process leaves nothing behind.
type File struct {
	file   *os.File
	linked bool
	size   int64
}

func newFile() (*File, error) {
	file, err := os.CreateTemp("", "dqs-")
	if err != nil {
		return nil, tempFault(err)
	}
	return &File{file: file, linked: os.Remove(file.Name()) != nil}, nil
}

// Copy keeps content for a format that cannot be read from front to back.
func Copy(content io.Reader) (*File, error) {
	f, err := newFile()
	if err != nil {
		return nil, err
	}
	if _, err := io.Copy(f, content); err != nil {
		return nil, cmp.Or(err, f.Close())
	}
	return f, nil
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	f.size += int64(n)
	return n, tempFault(err)
}

// Content reads what has been written so far.
func (f *File) Content() *io.SectionReader { return io.NewSectionReader(f.file, 0, f.size) }

// Close removes the file.
func (f *File) Close() error {
	err := f.file.Close()
	if f.linked {
		return os.Remove(f.file.Name())
	}
	return err
}

func tempFault(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot use a temporary file (free some space, or set TMPDIR): %w", err)
}
