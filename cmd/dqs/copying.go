package main

import (
	"os"

	"dqs/shared/kb"
)

// copyFlags are those of a command that reads a file and writes another.
type copyFlags struct {
	Format kb.Format `placeholder:"F" help:"The output's format: csv, jsonl, xlsx or parquet (default: by the extension of -o, else csv)."`
	Output string    `short:"o" placeholder:"PATH" help:"Write here instead of to standard output."`
	bomFlag

	InputFormat kb.Format    `group:"Reading" placeholder:"F" help:"csv, tsv, xlsx, parquet, jsonl or json (default: by the extension)."`
	Reading     readingFlags `group:"Reading" embed:""`
}

func (f copyFlags) input() kb.Settings { return f.Reading.settings(f.InputFormat) }

// summarize prints the warnings and a result where the rows have not gone.
func summarize[T any](a *app, rowsOnStdout bool, warnings []string, result T, describe func(page)) error {
	for _, warning := range warnings {
		warn(warning)
	}
	if rowsOnStdout {
		return reportTo(os.Stderr, a, result, describe)
	}
	return reportTo(os.Stdout, a, result, describe)
}
