package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

type cleanseCommand struct {
	File string `arg:"" optional:"" help:"A path, - for standard input, or s3://bucket/key."`
	kbFlag
	Map []string `required:"" sep:"none" placeholder:"COLUMN=DOMAIN" help:"Check this column against that domain, or against a composite's field as Place/City; may be repeated. Write \\= for a = in the domain's name."`
	revisionFlags
	guessingFlags
	NewValues string   `placeholder:"PATH" help:"Write the unknown values here, to edit and import. With several domains, each gets a file with its name before the extension."`
	RunName   nonEmpty `name:"run" group:"Quality" placeholder:"NAME" help:"Record the run in the store under this name, and queue its unknown values for a steward."`
	FailIf    []string `group:"Quality" sep:"none" placeholder:"CONDITION" help:"Write no rows, and fail, if this holds; may be repeated. Examples: 'Invalid>0', 'City:New+Suggested>5%', 'Zip:blank>10%', 'rows<1000'."`
	copyFlags
	tableFlags
}

type cleansed struct {
	cleanse.Result
	Tables []tables.Written `json:"tables,omitempty"`
	failure
}

func (c *cleanseCommand) Run(ctx context.Context, a *app) error {
	from, err := c.origin(c.File, c.Into != "")
	if err := cmp.Or(err, c.checkFlags()); err != nil {
		return err
	}
	var result cleansed
	err = from.with(ctx, a, c.Output, func(input io.Reader) error {
		return a.with(ctx, c.access(), func(store *catalog.Catalog) (err error) {
			result.Tables, err = c.withDestination(ctx, from.identity(), func(to *destination) error {
				to.holdsStreams = len(c.FailIf) > 0 || c.RunName != ""
				request, err := c.request(ctx, a, store, to.outputs)
				if err != nil {
					return err
				}
				request.InputName, request.Query = from.name(), from.query
				result.Result, err = c.cleanse(ctx, store, request, input, to)
				return err
			})
			return err
		})
	})
	switch result.failure = failureOf(err); {
	case result.ErrorReason == "bad-condition":
		return usageError(err.Error())
	case err != nil && result.ErrorCode != kb.Quality:
		return err
	}
	describe := func(p page) { p.cleansed(result) }
	return cmp.Or(err, summarize(a, c.Into == "" && isStdout(c.Output), result.Warnings, result, describe))
}

func (c *cleanseCommand) access() catalog.Options {
	if c.RunName != "" {
		return toChange
	}
	return toRead
}

func (c *cleanseCommand) cleanse(
	ctx context.Context, store *catalog.Catalog, request cleanse.Request, input io.Reader, to *destination,
) (result cleanse.Result, err error) {
	if request.Query != nil && (c.Into != "" || !isStdout(c.Output)) {
		defer showWork("cleansing")()
	}
	if request.Into, err = to.table(ctx, c.Into); err != nil {
		return result, err
	}
	if request.Into != nil {
		return cleanse.Run(ctx, store, request, input, nil)
	}
	err = to.write(ctx, c.Output, func(w io.Writer) (err error) {
		result, err = cleanse.Run(ctx, store, request, input, w)
		return err
	})
	return result, err
}

func describeKnowledge(version int, isDraft bool) string {
	if isDraft {
		return "the draft"
	}
	return "version " + strconv.Itoa(version)
}

func (p page) cleansed(result cleansed) {
	n, against := result.Counts, describeKnowledge(result.Version, result.Draft)
	p.line("Rows cleansed against %s of %s: %d", against, result.KnowledgeBase, result.Rows)
	p.line("  %d Correct, %d Corrected, %d New, %d Suggested, %d Invalid",
		n.Correct, n.Corrected, n.New, n.Suggested, n.Invalid)
	p.tables(result.Tables)
	if result.Run != "" && !result.Repeated {
		p.line("The run is recorded as %s.", result.Run)
	}
}

func (c *cleanseCommand) checkFlags() error {
	c.warnIfUnused()
	if _, err := os.Stat(filepath.Dir(c.NewValues)); err != nil || c.NewValues == "-" {
		return usageError("--new-values takes a path in a folder that exists")
	}
	if c.RequestID != "" && c.RunName == "" && c.Into == "" {
		return usageError("--request-id needs a table or a recorded run: add --into or --run")
	}
	ofTables := c.tableFlags
	if c.RunName != "" {
		ofTables.RequestID = "" // which then needs no table
	}
	return cmp.Or(checkMap(c.Map), ofTables.check(c.copyFlags))
}

func (c *cleanseCommand) request(
	ctx context.Context, a *app, store *catalog.Catalog, files *outputs,
) (request cleanse.Request, err error) {
	request = cleanse.Request{
		KnowledgeBase: c.KB,
		Version:       c.version(),
		Draft:         c.Draft,
		AutoCorrect:   c.AutoCorrect,
		MinScore:      float64(c.MinScore),
		Suggest:       c.Suggest,
		Input:         c.input(),
		Format:        c.Format,
		OutputName:    c.Output,
		NoBOM:         c.NoBOM,
		Run:           string(c.RunName),
		RequestID:     string(c.RequestID),
		FailIf:        c.FailIf,
	}
	if request.Map, err = mappings(ctx, store, c.KB, c.Map); err != nil || c.NewValues == "" {
		return request, err
	}
	check := func(path string) error {
		if sameFile(c.Output, path) {
			return usageError(fmt.Sprintf("%s would be overwritten: write to another path", path))
		}
		return cmp.Or(a.protect(path, c.File), c.protect(path))
	}
	for _, mapping := range request.Map {
		domain := mapping.Domain[strings.IndexByte(mapping.Domain, '/')+1:]
		if err := check(c.newValuesPath(request.Map, domain)); err != nil {
			return request, err
		}
	}
	request.NewValues = func(domain string, write func(io.Writer, string) error) error {
		path := c.newValuesPath(request.Map, domain)
		if err := check(path); err != nil { // a composite's fields are known only now
			return err
		}
		if path != c.NewValues {
			page{os.Stderr}.line("The new values of %s go to %s", domain, path)
		}
		return files.write(ctx, path, func(w io.Writer) error { return write(w, path) })
	}
	return request, nil
}

// newValuesPath gives each of several domains a file, since an import takes one.
// It spells the domain as --map first does, so the path is known before the run.
func (c *cleanseCommand) newValuesPath(mappings []cleanse.Mapping, domain string) string {
	same := func(m cleanse.Mapping) bool { return kb.SameName(m.Domain, domain) }
	if !slices.ContainsFunc(mappings, func(m cleanse.Mapping) bool { return !same(m) }) {
		return c.NewValues
	}
	if at := slices.IndexFunc(mappings, same); at >= 0 {
		domain = mappings[at].Domain
	}
	extension := filepath.Ext(c.NewValues)
	return strings.TrimSuffix(c.NewValues, extension) + "." + domain + extension
}
