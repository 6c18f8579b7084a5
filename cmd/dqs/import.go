package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/kb"
)

type importCommand struct {
	File string `arg:"" optional:"" help:"A path, - for standard input, or s3://bucket/key."`

	KB       string      `name:"kb" help:"The knowledge base."`
	Domain   string      `help:"The domain."`
	Create   *bool       `help:"Make the knowledge base and the domain if they do not exist."`
	DataType kb.DataType `placeholder:"TYPE" help:"The type of a domain that has had no values: string (default), integer, decimal or date."`
	Config   string      `placeholder:"PATH" help:"A YAML settings file. Flags win over it."`
	queryFlags

	Value     string   `group:"Columns" placeholder:"COL" help:"The column with the value (default LeadingValue or Value)."`
	Type      string   `group:"Columns" placeholder:"COL" help:"The column with the type: 0 Correct, 1 Error or 2 Invalid (default Type or ValueType). \"none\" reads no such column."`
	Synonym   []string `group:"Columns" placeholder:"COL" sep:"none" help:"A column with a synonym of the value; may be repeated (default Synonym or SynonymValue)."`
	CorrectTo string   `group:"Columns" placeholder:"COL" help:"The column with the value that the row's value is a synonym of (default CorrectTo)."`
	Wide      *bool    `group:"Columns" help:"Column 1 is the leading value, and every further cell a synonym."`

	TypeNames        *bool  `group:"Columns" help:"The type column may also say Correct, Error or Invalid."`
	SynonymSeparator string `group:"Columns" placeholder:"TEXT" help:"Split a cell of synonyms at this text, as \";\" does for \"US; USA\"."`
	Cleansed         string `group:"Columns" placeholder:"NAME" help:"Learn from cleansing results: the columns NAME_Source or NAME, NAME_Output and NAME_Status."`

	Ignore     []string `group:"The domain's definition" placeholder:"WHAT" help:"What cleansing ignores: accents, punctuation, spaces or word_order; may be repeated."`
	Terms      []string `group:"The domain's definition" placeholder:"DOMAIN" sep:"none" help:"A domain whose synonyms cleansing replaces inside values; may be repeated."`
	OutputCase kb.Case  `group:"The domain's definition" placeholder:"CASE" help:"How cleansing writes an unknown value: upper, lower, title or none."`
	Fields     []string `group:"The domain's definition" placeholder:"DOMAIN" sep:"none" help:"A field of a composite domain, and the file's column of that name; repeat it for each."`
	Optional   []string `group:"The domain's definition" placeholder:"DOMAIN" sep:"none" help:"A field that may be blank in a combination; may be repeated."`
	Open       *bool    `group:"The domain's definition" help:"The list is not meant to be complete: cleansing accepts an unknown value that passes the rules."`

	Format  kb.Format    `group:"Reading" placeholder:"F" help:"csv, tsv, xlsx, parquet, jsonl or json (default: by the extension)."`
	Reading readingFlags `group:"Reading" embed:""`

	Mode        kb.Mode    `group:"What happens" placeholder:"MODE" help:"add (default), update, remove or replace."`
	AllowShrink *bool      `group:"What happens" help:"With --mode replace: allow removing more than half of the domain."`
	Pin         *bool      `group:"What happens" help:"Pin the file's values, so that a later --mode replace leaves them alone."`
	IgnorePins  *bool      `group:"What happens" help:"With --mode replace: also change and remove pinned values."`
	OnError     kb.OnError `group:"What happens" placeholder:"MODE" help:"If a row is rejected: fail (default; nothing is written), ignore or redirect."`
	Rejects     string     `group:"What happens" placeholder:"PATH" help:"The rejects file, or a folder for it (default: FILE.rejected-ID.csv)."`
	NoBOM       bool       `group:"What happens" name:"no-bom" help:"Write CSV rejects without a BOM, unless an encoding is set."`
	LogWarnings *bool      `group:"What happens" help:"Print each rejected row as a warning."`
	Publish     kb.Policy  `group:"What happens" placeholder:"POLICY" help:"When to publish: no-errors (default: if no row is rejected), always or never."`
	DryRun      *bool      `group:"What happens" help:"Show the changes and the rejected rows, and store nothing."`
}

func (c *importCommand) settings() kb.Settings {
	var synonyms kb.Columns
	for _, name := range c.Synonym {
		synonyms = append(synonyms, kb.Column(name))
	}
	return kb.Settings{
		Create: c.Create, DataType: c.DataType,
		Value: kb.Column(c.Value), Type: kb.Column(c.Type), Synonym: synonyms, CorrectTo: kb.Column(c.CorrectTo),
		Wide: c.Wide,
		Mode: c.Mode, AllowShrink: c.AllowShrink, OnError: c.OnError, LogWarnings: c.LogWarnings,
		Publish: c.Publish, DryRun: c.DryRun,
		Pin: c.Pin, IgnorePins: c.IgnorePins,
		Cleansed: kb.Column(c.Cleansed), TypeNames: c.TypeNames, SynonymSeparator: c.SynonymSeparator,
		Ignore: c.Ignore, Terms: c.Terms, OutputCase: c.OutputCase,
		Fields: c.Fields, Optional: c.Optional, Open: c.Open,
	}.Over(c.Reading.settings(c.Format))
}

func (c *importCommand) Run(ctx context.Context, a *app) error {
	// An import's heap is mostly slabs without pointers, so collecting often is cheap.
	debug.SetGCPercent(30)
	request, err := c.request(a)
	if err != nil {
		return err
	}
	work := func(store *catalog.Catalog, stream kb.PreviewStream) (kb.Result, error) {
		request.StreamPreview = stream
		return importAndPublish(ctx, store, request)
	}
	return a.withResult(ctx, toCreate, kb.On(request.Settings.DryRun), work)
}

func importAndPublish(ctx context.Context, store *catalog.Catalog, request importer.Request) (kb.Result, error) {
	result, _, err := importer.Run(ctx, store, request)
	if err != nil || result.State != kb.StatePending || !result.Policy.Publishes(result.Outcome) {
		return result, err
	}
	decided, err := store.PublishImport(ctx, result.ImportID)
	if err != nil {
		return result, fmt.Errorf("import %s is in the draft, but publishing it failed; run dqs publish: %w",
			result.ImportID, err)
	}
	return decided, nil
}

func (c *importCommand) request(a *app) (importer.Request, error) {
	config, invalid := readConfig(c.Config)
	a.JSON = a.JSON || config.JSON
	request := importer.Request{
		KnowledgeBase: cmp.Or(c.KB, config.KnowledgeBase), Domain: cmp.Or(c.Domain, config.Domain),
		Listed:  config.DomainNames(),
		Invalid: invalid, Actor: actor(), Log: slog.New(warnings{}),
		PreviewLimit: shownChanges, RejectsWithoutBOM: c.NoBOM,
	}
	request.Settings = c.settings().Over(config.For(request.Domain))
	switch mode := request.Settings.Mode; {
	case kb.On(c.IgnorePins) && mode != kb.Replace:
		return request, usageError("--ignore-pins goes with --mode replace, since no other mode heeds pins")
	case kb.On(c.Pin) && mode == kb.Remove:
		return request, usageError("a removal cannot be pinned: to keep values out, import them as Invalid with --pin")
	case c.Cleansed != "" && !strings.EqualFold(c.Cleansed, "none") &&
		(c.Value+c.Type+c.CorrectTo+c.SynonymSeparator != "" || len(c.Synonym) > 0):
		return request, usageError(
			"--cleansed finds its columns by their names, so leave out the other flags for columns")
	case request.KnowledgeBase == "" || request.Domain == "":
		return request, cmp.Or[error](invalid,
			usageError("name the knowledge base and the domain with --kb and --domain"))
	}
	from, err := c.origin(c.File, false)
	switch {
	case err != nil:
		return request, err
	case from.query != nil:
		request.Source = importer.Query(from.query.URL, from.query.SQL)
	default:
		request.Source = importer.File(c.File, func(ctx context.Context) (io.ReadCloser, error) {
			return openInput(ctx, c.File)
		})
	}
	if !kb.On(request.Settings.DryRun) || c.Rejects != "" {
		request.Rejects = c.storeRejects
	}
	switch c.Rejects {
	case "":
		return request, nil
	case "-":
		return request, usageError("--rejects takes a file or a folder, since standard output has the result")
	}
	if strings.EqualFold(filepath.Ext(c.Rejects), ".parquet") {
		return request, usageError(
			"the rejects of a Parquet file are CSV, to be fixed in a spreadsheet: give --rejects another name")
	}
	return request, a.protect(c.Rejects, c.File, c.Config)
}

func readConfig(path string) (kb.Config, error) {
	if path == "" {
		return kb.Config{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return kb.Config{}, kb.WithReason("bad-settings-file", kb.Problemf(kb.BadSettings,
			"cannot read the settings: %v", err))
	}
	return kb.ParseConfig(path, data)
}

// storeRejects writes beside a local file, and otherwise to the working folder.
func (c *importCommand) storeRejects(
	_ context.Context, file importer.RejectsFile, write func(io.Writer) error,
) (string, error) {
	path := c.Rejects
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, file.Name)
	} else if path == "" {
		path = file.Name
		if input, err := os.Stat(c.File); err == nil && input.Mode().IsRegular() {
			path = filepath.Join(filepath.Dir(c.File), file.Name)
		}
	}
	durably := func(file *os.File) error {
		err := write(file)
		if info, _ := file.Stat(); err == nil && info != nil && info.Mode().IsRegular() {
			return file.Sync() // they must be on disk before the import is
		}
		return err
	}
	if err := withOutputs(func(o *outputs) error { return o.writeFile(path, durably) }); err != nil {
		return "", fmt.Errorf(
			"nothing was imported, because the rejected rows could not be saved (choose a place with --rejects): %w",
			err)
	}
	return path, nil
}
