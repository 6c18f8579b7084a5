package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/match"
	"dqs/shared/tables"
)

type matchCommand struct {
	File             string   `arg:"" optional:"" help:"A path, - for standard input, or s3://bucket/key."`
	With             string   `placeholder:"FILE2" help:"Match the rows with those of this file, instead of with each other."`
	On               []string `sep:"none" xor:"how" placeholder:"COLUMN[=DOMAIN]" help:"Compare this column, cleansed by that domain; may be repeated. Each column's weight is learned from the file."`
	MustAgree        []string `sep:"none" placeholder:"COLUMN" help:"Compare this column too, and keep rows that clearly differ in it in different clusters; may be repeated."`
	Loose            bool     `help:"Match free text, such as names and titles, by how much it resembles other text."`
	KeepPlaceholders bool     `help:"Treat N/A, 1900-01-01 and the like as real values. By default they count as blanks."`
	Policy           string   `xor:"how" placeholder:"NAME" help:"Apply this matching policy of the knowledge base instead."`
	Map              []string `sep:"none" placeholder:"COLUMN=DOMAIN" help:"The column for one of the policy's domains (default: the one of its name); may be repeated."`
	KB               string   `name:"kb" help:"The knowledge base. Without a domain, a policy or an entity set, no store is needed."`
	revisionFlags
	WithColumn []string       `sep:"none" placeholder:"SECOND=FIRST" help:"With --with: the second file's column SECOND is the first file's FIRST; may be repeated."`
	Conflicts  bool           `help:"Add the column Conflicts, which names the columns in which a row clearly disagrees with its cluster."`
	OneToOne   bool           `help:"With --with: a row matches one of the other file at most."`
	MinScore   *float64       `placeholder:"S" help:"The least score of a match, from 1 to 100 (default 50; with --loose 30, or 25 one to one; under a policy, each rule's own)."`
	Pairs      string         `placeholder:"PATH" help:"Explain each matched pair here, column by column."`
	Survivors  string         `placeholder:"PATH" help:"Write one row for each cluster here."`
	Survivor   match.Survivor `placeholder:"RULE" help:"Which row stands for a cluster: pivot (default), most-complete, longest, most-complete-longest or merged."`
	entityRunFlags
	copyFlags
	tableFlags
	WithQuery     string `group:"Tables" placeholder:"SQL" help:"Like --with, for a SELECT on the database of --from."`
	SurvivorsInto string `group:"Tables" placeholder:"TABLE" help:"Write one row for each cluster to this table."`
}

type matched struct {
	match.Result
	Tables []tables.Written `json:"tables,omitempty"`
}

func (c *matchCommand) Run(ctx context.Context, a *app) error {
	origins, err := c.origins()
	if err := cmp.Or(err, c.checkFlags(a), c.checkEntityFlags(),
		c.ofTables().check(c.copyFlags, c.SurvivorsInto)); err != nil {
		return err
	}
	var result matched
	err = c.withFiles(ctx, a, origins, nil, func(files []match.File) error {
		return c.withStore(ctx, a, func(store *catalog.Catalog) error {
			request, err := c.request(ctx, store)
			if err != nil {
				return err
			}
			source := identityOf(origins...)
			result.Tables, err = c.ofTables().withDestination(ctx, source, func(to *destination) (err error) {
				result.Result, err = c.match(ctx, store, request, files, to)
				return err
			})
			return err
		})
	})
	if err != nil {
		return explainLate(err, result.Entities)
	}
	return summarize(a, c.Into == "" && isStdout(c.Output) && c.writesRows(), result.Warnings, result, func(p page) {
		p.matches(result.Result)
		p.entityRun(result.Entities)
		p.tables(result.Tables)
	})
}

func (c *matchCommand) withStore(ctx context.Context, a *app, work func(*catalog.Catalog) error) error {
	switch {
	case c.Entities == "" || c.DryRun:
		namesDomain := slices.ContainsFunc(c.On, func(on string) bool { return len(readings(on)) > 0 })
		return a.withIf(ctx, c.KB != "" && (c.Policy != "" || namesDomain || c.DryRun), work)
	case c.namesColumns():
		return a.with(ctx, toCreate, work)
	}
	return a.with(ctx, toChange, work)
}

func (c *matchCommand) namesColumns() bool { return len(c.On)+len(c.MustAgree) > 0 || c.Policy != "" }

func (c *matchCommand) origins() ([]origin, error) {
	first, err := c.origin(c.File, cmp.Or(c.WithQuery, c.Into, c.SurvivorsInto) != "")
	switch {
	case c.With != "" && c.WithQuery != "":
		return nil, usageError("give either --with or --with-query")
	case c.WithQuery != "" && c.from() == "":
		return nil, usageError("name the database of --with-query with --from")
	case c.WithQuery != "":
		return []origin{first, c.originOf(c.WithQuery)}, err
	case c.With != "":
		return []origin{first, {file: c.With}}, err
	}
	return []origin{first}, err
}

func (c *matchCommand) checkFlags(a *app) error {
	switch {
	case c.Policy != "" && (len(c.MustAgree) > 0 || c.Loose || c.KeepPlaceholders):
		return usageError("--must-agree, --loose and --keep-placeholders are for --on: a policy has its own rules")
	case len(c.WithColumn) > 0 && c.With+c.WithQuery == "":
		return usageError("--with-column needs --with FILE2 or --with-query")
	case !c.namesColumns() && c.Entities == "":
		return usageError("name the columns with --on, or a policy with --policy")
	case c.Policy != "" && c.KB == "":
		return usageError("--policy needs --kb")
	case c.MinScore != nil && !(*c.MinScore >= 1 && *c.MinScore <= 100):
		return usageError("--min-score is in percent: give a number from 1 to 100, such as 80")
	case c.Survivor != "" && c.Survivors+c.SurvivorsInto == "":
		return usageError("--survivor needs --survivors PATH or --survivors-into")
	case c.OneToOne && c.With+c.WithQuery == "":
		return usageError("--one-to-one needs --with FILE2 or --with-query")
	case c.File == "-" && c.With == "-":
		return usageError("only one file can come from standard input")
	}
	written := []string{c.Output}
	for _, path := range []string{c.Pairs, c.Survivors} {
		if path == "" {
			continue
		}
		if _, err := os.Stat(filepath.Dir(path)); err != nil || path == "-" {
			return usageError("--pairs and --survivors take a path in a folder that exists")
		}
		if slices.ContainsFunc(written, func(other string) bool { return sameFile(other, path) }) {
			return usageError(fmt.Sprintf("%s would be overwritten: write to another path", path))
		}
		if err := cmp.Or(a.protect(path, c.File, c.With), c.protect(path),
			match.Output{Name: path}.Check()); err != nil {
			return err
		}
		written = append(written, path)
	}
	for _, path := range written {
		if err := checkIsNoFolder(path); err != nil {
			return err
		}
	}
	return cmp.Or(checkMap(c.Map), match.Output{Format: c.Format, Name: c.Output}.Check())
}

// withFiles opens the origins one by one, after those that are open.
func (c *matchCommand) withFiles(
	ctx context.Context, a *app, origins []origin, open []match.File, work func([]match.File) error,
) error {
	if len(origins) == 0 {
		return work(open)
	}
	next := origins[0]
	return next.with(ctx, a, c.Output, func(content io.Reader) error {
		file := match.File{Name: next.name(), Content: content, Query: next.query}
		return c.withFiles(ctx, a, origins[1:], append(open, file), work)
	})
}

func (c *matchCommand) request(ctx context.Context, store *catalog.Catalog) (request match.Request, err error) {
	request = match.Request{
		Policy:           c.Policy,
		KnowledgeBase:    c.KB,
		Version:          c.version(),
		Draft:            c.Draft,
		OneToOne:         c.OneToOne,
		Loose:            c.Loose,
		KeepPlaceholders: c.KeepPlaceholders,
		Conflicts:        c.Conflicts,
		Input:            c.input(),
		NoBOM:            c.NoBOM,
		Entities:         c.entities(),
	}
	if c.MinScore != nil {
		request.MinScore = *c.MinScore
	}
	for _, column := range c.MustAgree {
		request.MustAgree = append(request.MustAgree, unescaped(column))
	}
	if request.WithColumns, err = c.withColumns(); err != nil {
		return request, err
	}
	for _, on := range c.On {
		mapped := []cleanse.Mapping{{Column: on}}
		switch ways := readings(on); {
		case len(ways) > 0 && store == nil:
			return request, usageError(fmt.Sprintf(
				"--on %s names a domain, which needs --kb; write \\= for a = in a column's name", on))
		case len(ways) > 0:
			if mapped, err = mappings(ctx, store, c.KB, []string{on}); err != nil {
				return request, err
			}
		default:
			mapped[0].Column = unescaped(on)
		}
		request.On = append(request.On, mapped...)
	}
	if store != nil || len(c.Map) == 0 {
		request.Map, err = mappings(ctx, store, c.KB, c.Map)
		return request, err
	}
	return request, usageError("--map is for --policy: with --on, write COLUMN=DOMAIN there")
}

func (c *matchCommand) withColumns() (map[string]string, error) {
	firstNames := map[string]string{}
	for _, pair := range c.WithColumn {
		ways := readings(pair)
		if len(ways) != 1 {
			return nil, usageError(
				fmt.Sprintf("--with-column takes SECOND=FIRST, not %q; write \\= for a = in a name", pair))
		}
		second := unescaped(ways[0].Column)
		if _, isRepeated := firstNames[second]; isRepeated {
			return nil, usageError(fmt.Sprintf("--with-column names %q twice", second))
		}
		firstNames[second] = ways[0].Domain
	}
	return firstNames, nil
}
