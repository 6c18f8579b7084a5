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
)

type matchCommand struct {
	File             string   `arg:"" help:"A path, - for standard input, or s3://bucket/key."`
	With             string   `placeholder:"FILE2" help:"Match the rows with those of this file, instead of with each other."`
	On               []string `sep:"none" xor:"how" placeholder:"COLUMN[=DOMAIN]" help:"Compare this column, cleansed by that domain; may be repeated. What each is worth is learned from the file."`
	MustAgree        []string `sep:"none" placeholder:"COLUMN" help:"Compare this column too, and keep rows that clearly differ in it in different clusters; may be repeated."`
	Loose            bool     `help:"Match free text, such as names and titles, by how much it resembles other text."`
	KeepPlaceholders bool     `help:"Take N/A, 1900-01-01 and the like for values. By default they count as blanks."`
	Policy           string   `xor:"how" placeholder:"NAME" help:"Apply this matching policy of the knowledge base instead."`
	Map              []string `sep:"none" placeholder:"COLUMN=DOMAIN" help:"The column for one of the policy's domains (default: the one of its name); may be repeated."`
	KB               string   `name:"kb" help:"The knowledge base. Without a domain or a policy no store is needed."`
	revisionFlags
	WithColumn []string       `sep:"none" placeholder:"SECOND=FIRST" help:"With --with: the second file's column SECOND is the first file's FIRST; may be repeated."`
	Conflicts  bool           `help:"Add the column Conflicts, which names the columns in which a row clearly disagrees with its cluster."`
	OneToOne   bool           `help:"With --with: a row matches one of the other file at most."`
	MinScore   *float64       `placeholder:"S" help:"The least score of a match, from 1 to 100 (default 50; with --loose 30, or 25 one to one; under a policy, each rule's own)."`
	Pairs      string         `placeholder:"PATH" help:"Explain each matched pair here, column by column."`
	Survivors  string         `placeholder:"PATH" help:"Write one row for each cluster here."`
	Survivor   match.Survivor `placeholder:"RULE" help:"Which: pivot (default), most-complete, longest, most-complete-longest or merged."`
	copyFlags
}

func (c *matchCommand) Run(ctx context.Context, a *app) error {
	if err := c.checkFlags(a); err != nil {
		return err
	}
	var result match.Result
	err := c.withFiles(ctx, a, func(files []match.File) error {
		namesDomain := slices.ContainsFunc(c.On, func(on string) bool { return len(readings(on)) > 0 })
		return a.withIf(ctx, c.KB != "" && (c.Policy != "" || namesDomain), func(store *catalog.Catalog) error {
			request, err := c.request(ctx, store)
			if err != nil {
				return err
			}
			result, err = c.match(ctx, store, request, files)
			return err
		})
	})
	if err != nil {
		return err
	}
	return summarize(a, c.copyFlags, result.Warnings, result, func(p page) { p.matches(result) })
}

func (c *matchCommand) checkFlags(a *app) error {
	switch {
	case c.Policy != "" && (len(c.MustAgree) > 0 || c.Loose || c.KeepPlaceholders):
		return usageError("--must-agree, --loose and --keep-placeholders are for --on: a policy has its own rules")
	case len(c.WithColumn) > 0 && c.With == "":
		return usageError("--with-column needs --with FILE2")
	case len(c.On) == 0 && len(c.MustAgree) == 0 && c.Policy == "":
		return usageError("name the columns with --on, or a policy with --policy")
	case c.Policy != "" && c.KB == "":
		return usageError("--policy needs --kb")
	case c.MinScore != nil && !(*c.MinScore >= 1 && *c.MinScore <= 100):
		return usageError("--min-score is in percent: give a number from 1 to 100, such as 80")
	case c.Survivor != "" && c.Survivors == "":
		return usageError("--survivor needs --survivors PATH")
	case c.OneToOne && c.With == "":
		return usageError("--one-to-one needs --with FILE2")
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
		if err := cmp.Or(a.protect(path, c.File, c.With), match.Output{Name: path}.Check()); err != nil {
			return err
		}
		written = append(written, path)
	}
	return cmp.Or(checkMap(c.Map), match.Output{Format: c.Format, Name: c.Output}.Check())
}

func (c *matchCommand) withFiles(ctx context.Context, a *app, work func([]match.File) error) error {
	return c.withInput(ctx, a, c.File, func(first io.Reader) error {
		files := []match.File{{Name: c.File, Content: first}}
		if c.With == "" {
			return work(files)
		}
		return c.withInput(ctx, a, c.With, func(second io.Reader) error {
			return work(append(files, match.File{Name: c.With, Content: second}))
		})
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
			return request, usageError(fmt.Sprintf("--on %s names a domain, which needs --kb; write \\= for a = in a column's name", on))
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
			return nil, usageError(fmt.Sprintf("--with-column takes SECOND=FIRST, not %q; write \\= for a = in a name", pair))
		}
		second := unescaped(ways[0].Column)
		if _, isRepeated := firstNames[second]; isRepeated {
			return nil, usageError(fmt.Sprintf("--with-column names %q twice", second))
		}
		firstNames[second] = ways[0].Domain
	}
	return firstNames, nil
}

func (c *matchCommand) match(ctx context.Context, store *catalog.Catalog, request match.Request, files []match.File) (match.Result, error) {
	defer showWork("matching")()
	found, err := match.Find(ctx, store, request, files...)
	if err != nil {
		return match.Result{}, err
	}
	defer found.Close()
	return found.Result, withOutputs(func(files *outputs) error { return c.write(ctx, found, files) })
}

// write leaves the rows for last, since they may go to standard output, where they cannot be taken back.
func (c *matchCommand) write(ctx context.Context, found *match.Matches, files *outputs) (err error) {
	if c.Pairs != "" {
		err = files.write(ctx, c.Pairs, func(w io.Writer) error {
			return found.WritePairs(ctx, match.Output{Writer: w, Name: c.Pairs})
		})
	}
	if err == nil && c.Survivors != "" {
		err = files.write(ctx, c.Survivors, func(w io.Writer) error {
			return found.WriteSurvivors(ctx, match.Output{Writer: w, Name: c.Survivors}, c.Survivor)
		})
	}
	if err != nil {
		return err
	}
	return files.write(ctx, c.Output, func(w io.Writer) error {
		return found.WriteRows(ctx, match.Output{Writer: w, Format: c.Format, Name: c.Output})
	})
}

func (p page) matches(r match.Result) {
	p.line("Rows: %d. Clusters of two or more: %d, with %d rows. The largest has %d.", r.Rows, r.Clusters, r.Matched, r.Largest)
	if r.Doubtful > 0 {
		p.line("Clusters in which rows clearly disagree: %d.", r.Doubtful)
	}
	if len(r.Weights) == 0 {
		return
	}
	p.line("Any two rows start at %+.1f bits, and 0 is a score of 50. Each column adds:", r.Prior)
	p.line("  %7s %7s %7s %7s %8s %9s %12s %10s",
		"equal", "almost", "similar", "partly", "slightly", "different", "other number", "other date")
	for _, w := range r.Weights {
		p.line("  %+7.1f %+7.1f %+7.1f %+7.1f %+8.1f %+9.1f %+12.1f %+10.1f  %s",
			w.Equal, w.AlmostEqual, w.Similar, w.PartlyAlike, w.SlightlyAlike, w.Different, w.OtherNumber, w.OtherDate, w.Column)
	}
}
