package dump

import (
	"io/fs"
	"os"
	"path/filepath"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// checkNotReplaced returns a Problem if a dump has touched the folder's files since its index was
// in that state. A reader takes no lock, because it may have no right to write to the folder.
//
// A dump sets its mark, replaces the files with the index last, and removes the mark. So the
// two checks miss nothing, as long as they are made in this order.
func checkNotReplaced(folder string, before fs.FileInfo) error {
	if _, err := os.Stat(filepath.Join(folder, unfinishedName)); err == nil {
		return notFinished(folder)
	}
	if !isSameState(before, indexState(folder)) {
		return problem.New(kb.Refused, problem.BadDump,
			"the dump in %s was replaced while it was read: load it again", folder)
	}
	return nil
}

func notFinished(folder string) error {
	return problem.New(kb.BadFile, problem.BadDump, "the dump in %s was not finished: dump again", folder)
}

// indexState returns nil if there is no index that can be read.
func indexState(folder string) fs.FileInfo {
	// On Windows, os.Stat would look up which file this is only when it is compared.
	file, err := os.Open(filepath.Join(folder, indexName))
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // only looked at
	state, _ := file.Stat()
	return state
}

// isSameState compares the times too, since a file system may give a removed file's number to a new one.
func isSameState(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime())
}
