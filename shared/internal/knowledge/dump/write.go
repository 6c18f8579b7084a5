package dump

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Domain is a domain to be dumped.
type Domain struct {
	definition.Named
	Values    changes.Seq // from nothing
	Dismissed []string
}

// Write puts a dump in a folder. It replaces an earlier one only once the new
// one is complete, and leaves all other files alone. It refuses while another dump is running there.
func Write(ctx context.Context, folder string, domains []Domain, policies map[string][]kb.MatchingRule) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return problem.New(kb.Refused, problem.OutputInTheWay,
			"%s cannot be the dump's folder (%v): name another", folder, errors.Unwrap(err))
	}
	unlock, err := lockFolder(folder)
	if err != nil {
		return err
	}
	defer unlock()
	earlier, err := earlierFiles(folder)
	if err != nil {
		return err
	}
	stage := filepath.Join(folder, stageName)
	// An existing staging folder was left by a dump that was killed.
	if err := cmp.Or(os.RemoveAll(stage), os.Mkdir(stage, 0o777)); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }() // empty, unless there is an error that says more
	written, err := writeAll(ctx, stage, domains, policies)
	if err != nil {
		return err
	}

	unfinished := filepath.Join(folder, unfinishedName)
	if err := os.WriteFile(unfinished, nil, 0o666); err != nil {
		return err
	}
	for _, name := range earlier {
		if slices.Contains(written, name) {
			err = keepMode(filepath.Join(stage, name), filepath.Join(folder, name))
		} else {
			err = os.Remove(filepath.Join(folder, name))
		}
		if err != nil {
			return err
		}
	}
	// The index comes last, which is how a reader knows that it has not read a mix.
	for _, name := range written {
		if err := os.Rename(filepath.Join(stage, name), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return os.Remove(unfinished)
}

// earlierFiles returns the files of the dump already in the folder. It refuses a folder that holds other value lists.
func earlierFiles(folder string) (names []string, err error) {
	files, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	_, finished := os.Stat(filepath.Join(folder, unfinishedName))
	content, _ := os.ReadFile(filepath.Join(folder, indexName)) // without one, no file is a dump's
	earlier, unreadable := decodeIndex(content)
	for _, file := range files {
		name := file.Name()
		isOurs := unreadable == nil && (name == indexName || earlier.lists(name)) ||
			!errors.Is(finished, fs.ErrNotExist)
		switch {
		case name != indexName && !isValuesFile(name):
		case isOurs:
			names = append(names, name)
		case content != nil && unreadable != nil:
			return nil, problem.New(kb.Refused, problem.OutputInTheWay,
				"%s has a %s that does not say which files are a dump's: empty the folder, or dump to another",
				folder, indexName)
		default:
			return nil, problem.New(kb.Refused, problem.OutputInTheWay,
				"%s has %s, which is not of an earlier dump: move it, or dump to another folder", folder,
				text.Quote(name))
		}
	}
	return names, nil
}

func keepMode(path, like string) error {
	info, err := os.Stat(like)
	if err == nil {
		_ = os.Chmod(path, info.Mode()) // a share that has no modes refuses
	}
	return err
}

func writeAll(
	ctx context.Context, folder string, domains []Domain, policies map[string][]kb.MatchingRule,
) (names []string, err error) {
	x := index{Domains: map[string]listed{}, Matching: policies, Format: format}
	for _, d := range domains {
		name := fileName(d.Name)
		count, err := writeValues(filepath.Join(folder, name), d.Values)
		if err := cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, fmt.Errorf("dumping %s: %w", text.Quote(d.Name), err)
		}
		x.Domains[d.Name] = listed{Definition: d.Definition, File: name, Values: count, Dismissed: d.Dismissed}
		names = append(names, name)
	}
	encoded, err := x.encode()
	if err != nil {
		return nil, err
	}
	return append(names, indexName), os.WriteFile(filepath.Join(folder, indexName), encoded, 0o666)
}

func writeValues(path string, values changes.Seq) (count int, err error) {
	// Create the file exclusively, in case the file system treats two names as the same.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return 0, err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	out, err := formats.NewWriter(file, table.Layout{Format: kb.CSV, NoBOM: true}, header)
	if err != nil {
		return 0, err
	}
	for _, v := range values {
		cells := []string{v.Text, strconv.Itoa(int(v.Type)), v.CorrectTo, strconv.FormatBool(v.Pinned)}
		if err := out.Write(&table.Row{Cells: cells}); err != nil {
			return 0, err
		}
		count++
	}
	return count, out.Close()
}
