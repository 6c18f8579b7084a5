package dump

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/internal/text/typed"
	"dqs/shared/kb"
)

// Loaded is a domain of a dump.
type Loaded struct {
	definition.Named
	Values    *changes.Comparison // the dump's are After
	Dismissed []string
}

// Read returns the domains and policies of a complete, valid dump, or a Problem. It neither checks values against rules
// nor trims them, because whatever a store holds must load again.
func Read(ctx context.Context, folder string) (domains []Loaded, policies map[string][]kb.MatchingRule, err error) {
	before := indexState(folder)
	domains, policies, err = readFiles(ctx, folder)
	// This comes before any other error, since a mix of two dumps may well look damaged.
	if err := checkNotReplaced(folder, before); err != nil {
		return nil, nil, err
	}
	return domains, policies, err
}

func readFiles(ctx context.Context, folder string) ([]Loaded, map[string][]kb.MatchingRule, error) {
	x, err := readIndex(folder)
	if err != nil {
		return nil, nil, err
	}
	var domains []Loaded
	for _, name := range slices.Sorted(maps.Keys(x.Domains)) {
		entry := x.Domains[name]
		d := Loaded{Values: changes.NewComparison()}
		d.Name = text.Normalize(name)
		d.Definition = entry.Definition
		d.Definition.DataType = cmp.Or(entry.DataType, kb.String)
		d.Definition.Rules = entry.Rules.Over(kb.Rules{})
		if err := d.checkDefinition(entry, domains); err != nil {
			return nil, nil, within(indexName, err)
		}
		if err := d.readValues(ctx, filepath.Join(folder, entry.File), entry.Values); err != nil {
			return nil, nil, within(entry.File, err)
		}
		if err := d.readDismissed(entry.Dismissed); err != nil {
			return nil, nil, within(indexName, err)
		}
		domains = append(domains, d)
	}
	return domains, x.Matching, nil
}

func within(file string, err error) error { return problem.WithCode(kb.BadFile, problem.In(file, err)) }

func readIndex(folder string) (index, error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return index{}, problem.New(kb.NotFound, problem.NoSuchFile, "cannot open the dump: %v", err)
	}
	content, err := os.ReadFile(filepath.Join(folder, indexName))
	if err != nil {
		return index{}, problem.New(kb.BadFile, problem.BadDump,
			"%s has no %s that can be read, so it is no dump: name a folder that dqs dump wrote", folder, indexName)
	}
	x, err := decodeIndex(content)
	if err != nil {
		return x, err
	}
	for _, file := range files {
		switch name := file.Name(); {
		case name == unfinishedName:
			return x, notFinished(folder)
		case isValuesFile(name) && !x.lists(name):
			return x, problem.New(kb.BadFile, problem.BadDump,
				"%s does not list %s: add its domain there, or remove the file", indexName, text.Quote(name))
		}
	}
	return x, nil
}

func (d *Loaded) checkDefinition(entry listed, others []Loaded) error {
	if slices.ContainsFunc(others, func(other Loaded) bool { return kb.SameName(other.Name, d.Name) }) {
		return table.BadFile(problem.BadDump, "the domain %s is listed twice: keep one", text.Quote(d.Name))
	}
	if !isValuesFile(entry.File) || strings.ContainsAny(entry.File, `/\`) {
		return table.BadFile(problem.BadDump,
			"the file of %s must be a .csv file in this folder, not %s", text.Quote(d.Name), text.Quote(entry.File))
	}
	_, senseless := typed.NewChecker(d.Definition, typed.Notation{})
	return cmp.Or(definition.CheckName("domain", d.Name), senseless)
}

func (d *Loaded) readDismissed(written []string) error {
	seen := text.NewSet()
	for _, value := range written {
		value = text.Normalize(value)
		switch err := text.Check(value); {
		case err != nil:
			return table.BadFile(problem.BadDump, "among the dismissed values of %s, %v", text.Quote(d.Name), err)
		case value == "" || seen.Find(value) != 0 || d.Values.After.Find(value).Text != "":
			return table.BadFile(problem.BadDump,
				"%s cannot be dismissed in %s, since it is blank, listed twice or one of its values: "+
					"take it off that list",
				text.Quote(value), text.Quote(d.Name))
		}
		seen.Add(value)
		d.Dismissed = append(d.Dismissed, value)
	}
	return nil
}

func (d *Loaded) readValues(ctx context.Context, path string, expected int) error {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return table.BadFile(problem.BadDump, "the file is missing: copy the whole folder, or dump again")
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // only read from
	rows, err := formats.Open(ctx, file, table.Options{
		Format: kb.CSV, Delimiter: ",", Quote: kb.DoubleQuote, HeaderRow: 1, Wanted: header[:1],
	})
	if err != nil {
		return err
	}
	defer rows.Close()
	if !slices.Equal(rows.Header, header) {
		return table.BadFile(problem.BadDump,
			"the header is not %s: the file is cut off, or no dump's", strings.Join(header, ","))
	}
	count := 0
	for ; ; count++ {
		row, err := rows.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = d.add(row)
		}
		if err != nil {
			return err
		}
	}
	if count != expected {
		return table.BadFile(problem.BadDump,
			"it has %s, but %s says %d: the file is cut off. If you changed it on purpose, change that number too",
			text.Count(count, "value", "values"), indexName, expected)
	}
	return d.checkValues()
}

func (d *Loaded) add(row *table.Row) error {
	kind := slices.Index([]string{"0", "1", "2"}, row.Cell(1))
	pinned := strings.ToLower(row.Cell(3)) // a spreadsheet makes it TRUE
	v := kb.Value{
		Text: text.Normalize(row.Cell(0)), Type: kb.Type(kind), CorrectTo: text.Normalize(row.Cell(2)),
		Pinned: pinned == "true",
	}
	switch err := cmp.Or(text.Check(v.Text), text.Check(v.CorrectTo)); {
	case err != nil:
		return table.BadFile(problem.BadDump, "line %d: %v", row.Line, err)
	case row.Flaw != nil || v.Text == "" || kind < 0 || pinned != "true" && pinned != "false":
		return table.BadFile(problem.BadDump,
			"line %d is cut off or damaged: it needs a value, a type of 0, 1 or 2, any leading value, "+
				"and true or false", row.Line)
	case v.CorrectTo != "" && v.Type != kb.Invalid:
		return table.BadFile(problem.BadDump,
			"line %d: %s has a leading value, so its type must be 2", row.Line, text.Quote(v.Text))
	case d.Values.After.Find(v.Text).Text != "":
		return table.BadFile(problem.BadDump, "line %d: %s is there twice: keep one", row.Line, text.Quote(v.Text))
	}
	d.Values.After.Put(v)
	return nil
}

// checkValues refuses what no store can hold.
func (d *Loaded) checkValues() error {
	// Only rules can be wrong.
	stored, _ := typed.NewChecker(definition.Unruled(d.Definition), typed.Notation{DecimalMark: kb.Point})
	for v := range d.Values.After.All() {
		// An earlier release kept the case of text.Null, and took it for a member like any other.
		hasNull := slices.ContainsFunc(typed.Members(v.Text), text.IsNull)
		if (v.Type == kb.Correct || len(d.Definition.Fields) > 0) && !hasNull {
			if canonical, err := stored.Canonical(v.Text); err != nil || canonical != v.Text {
				return table.BadFile(problem.BadDump,
					"%s is not spelled as a %s domain stores it: fix it", text.Quote(v.Text), d.Definition.DataType)
			}
		}
		leader := d.Values.After.Find(v.CorrectTo)
		if v.CorrectTo != "" && (leader.Text != v.CorrectTo || leader.Type != kb.Correct) {
			return table.BadFile(problem.BadDump,
				"%s is a synonym of %s, which is no Correct value of that spelling in the file: add it, "+
					"or name another", text.Quote(v.Text), text.Quote(v.CorrectTo))
		}
	}
	return nil
}
