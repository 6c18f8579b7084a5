package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"dqs/shared/kb"
)

// copyFlags are those of a command that reads a file and writes another.
type copyFlags struct {
	Format kb.Format `placeholder:"F" help:"Of the output: csv, jsonl, xlsx or parquet (default: by the extension of -o, else csv)."`
	Output string    `short:"o" placeholder:"PATH" help:"Write here instead of to standard output."`
	bomFlag

	InputFormat kb.Format    `group:"Reading" placeholder:"F" help:"csv, tsv, xlsx, parquet, jsonl or json (default: by the extension)."`
	Reading     readingFlags `group:"Reading" embed:""`
}

func (f copyFlags) input() kb.Settings { return f.Reading.settings(f.InputFormat) }

// withInput opens a file that the output must not replace.
func (f copyFlags) withInput(ctx context.Context, a *app, name string, work func(io.Reader) error) error {
	if err := a.protect(f.Output, name); err != nil {
		return err
	}
	input, err := openInput(ctx, name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return cmp.Or(work(input), input.Close())
}

// summarize prints the warnings and a result where the rows have not gone.
func summarize[T any](a *app, f copyFlags, warnings []string, result T, describe func(page)) error {
	for _, warning := range warnings {
		warn(warning)
	}
	if isStdout(f.Output) {
		return reportTo(os.Stderr, a, result, describe)
	}
	return reportTo(os.Stdout, a, result, describe)
}
