package job

import (
	"context"
	"io"
	"path"
	"strings"
	"time"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/kb"
)

// Input is a file, and how it is read.
type Input struct {
	File    File
	Reading kb.Settings // as the person has chosen
	// Seen is where the header was when the person chose the columns. It holds from then on, even if it was a guess.
	Seen  Place
	Fixed *Fixed // if set, it is read in place of File, which is their rejects file
}

// Place is where a file's header is. Its fields are zero where a format has no such thing.
type Place struct {
	Sheet     string
	HeaderRow int
}

// FileWork is Work on a file whose columns a person chooses first.
type FileWork interface {
	Work
	Source() *Input
}

// Source returns the Input itself.
func (in *Input) Source() *Input { return in }

// settings returns the person's choices applied on top of the settings that would otherwise hold.
func (in Input) settings(otherwise kb.Settings) kb.Settings {
	seen := kb.Settings{Sheet: in.Seen.Sheet}
	settings := in.Reading.Over(otherwise)
	if !kb.On(settings.NoHeader) {
		seen.HeaderRow = in.Seen.HeaderRow
	}
	return seen.Over(settings)
}

// settingsOf is for a file that goes into no domain, and so takes nothing from the settings file.
func (r run) settingsOf(in Input) kb.Settings {
	return in.settings(kb.Settings{Encoding: r.Defaults.Encoding})
}

// derivedName returns the name of something that is made of the file.
func (in Input) derivedName(what string, format kb.Format) string {
	return strings.TrimSuffix(in.File.Name, path.Ext(in.File.Name)) + " " + what + "." + string(format)
}

// open reads the file, and notes now and then how far it has got.
func (r run) open(ctx context.Context, in Input) (io.ReadCloser, error) {
	file, err := r.openUpload(ctx, in.File)
	if err != nil {
		return nil, err
	}
	note := func(read int64) {
		_ = save(ctx, r.Files, keyOf(r.ID, progressRecord), read) // it is only a display
	}
	return &watched{ReadCloser: file, note: note, noted: time.Now()}, nil
}

// readTable hands the input's rows to use.
func (r run) readTable(ctx context.Context, in Input, options table.Options, use func(*table.Table) error) (err error) {
	file := r.openLazily(ctx, in)
	defer file.close()
	var rows *table.Table
	if in.Fixed != nil {
		rows, err = in.Fixed.open(ctx, r.Files, options)
	} else {
		rows, err = formats.Open(ctx, file, options)
	}
	if err != nil {
		return err
	}
	defer rows.Close()
	return use(rows)
}

func (r run) openUpload(ctx context.Context, upload File) (io.ReadCloser, error) {
	file, err := r.Open(ctx, upload.Key)
	if kb.AsProblem(err) != nil {
		return nil, problem.New(kb.NotFound, problem.NoSuchFile,
			"the file is no longer there, or its upload did not finish: upload it again")
	}
	return file, err
}

func (r run) openLazily(ctx context.Context, in Input) *lazyFile {
	return &lazyFile{open: func() (io.ReadCloser, error) { return r.open(ctx, in) }}
}

type watched struct {
	io.ReadCloser
	note   func(read int64)
	noted  time.Time
	read   int64
	isSlow bool
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.ReadCloser.Read(p)
	w.read += int64(n)
	if time.Since(w.noted) > time.Second || w.isSlow && err != nil {
		w.note(w.read)
		w.noted = time.Now()
		w.isSlow = true
	}
	return n, err
}

// lazyFile opens a file at the first read, since S3 resets a response that waits while domains are loaded.
type lazyFile struct {
	open func() (io.ReadCloser, error)
	file io.ReadCloser
}

func (l *lazyFile) Read(p []byte) (n int, err error) {
	if l.file == nil {
		if l.file, err = l.open(); err != nil {
			return 0, err
		}
	}
	return l.file.Read(p)
}

func (l *lazyFile) close() {
	if l.file != nil {
		_ = l.file.Close() // only read from
	}
}
