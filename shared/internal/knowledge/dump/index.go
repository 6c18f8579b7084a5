// Package dump writes a knowledge base as a folder of plain files, and reads it back.
package dump

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

const (
	indexName = "definitions.yaml"
	// unfinishedName is there while one dump takes the place of another.
	unfinishedName = ".dqs-unfinished"
	// stageName is the folder in which a dump is written until it is complete.
	stageName = ".dqs-new"
	// lockName is the file that a running dump has locked.
	lockName = ".dqs-lock"
	format   = 1
)

var header = []string{"Value", "Type", "CorrectTo", "Pinned"}

// index is definitions.yaml. Its last key shows that it is whole.
type index struct {
	Domains  map[string]listed            `yaml:"domains"`
	Matching map[string][]kb.MatchingRule `yaml:"matching,omitempty"`
	Format   int                          `yaml:"format"`
}

type listed struct {
	kb.Definition `yaml:",inline"`
	File          string   `yaml:"file"`
	Values        int      `yaml:"values"`
	Dismissed     []string `yaml:"dismissed,omitempty"`
}

func decodeIndex(content []byte) (x index, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	decoder.KnownFields(true)
	switch err := decoder.Decode(&x); {
	case x.Format == 0:
		return x, problem.New(kb.BadFile, problem.BadDump,
			"%s is cut off or damaged, since its last line is not format: dump again", indexName)
	case x.Format != format:
		return x, problem.New(kb.BadFile, problem.NeedsNewerRelease,
			"%s has format %d, which this release does not know: upgrade dqs", indexName, x.Format)
	case err != nil:
		return x, problem.New(kb.BadFile, problem.BadDump,
			"%s is damaged, or from a later release: %s", indexName, strings.Join(strings.Fields(err.Error()), " "))
	}
	return x, nil
}

func (x index) lists(file string) bool {
	for _, domain := range x.Domains {
		if kb.SameName(domain.File, file) { // a file system may respell it
			return true
		}
	}
	return false
}

// unfit matches what some file system or shell would not take in a name.
var unfit = regexp.MustCompile(`[%<>:"|?*]|^[.-]|^(?i:con|prn|aux|nul|com\d|lpt\d)\b`)

func fileName(domain string) string {
	const mostBytes = 200
	name := unfit.ReplaceAllStringFunc(domain, func(match string) string {
		return fmt.Sprintf("%%%02X%s", match[0], match[1:])
	})
	if len(name) > mostBytes {
		name = fmt.Sprintf("%s%%%.8x",
			strings.ToValidUTF8(name[:mostBytes], ""), sha256.Sum256([]byte(text.Key(domain))))
	}
	return name + ".csv"
}

func isValuesFile(name string) bool { return filepath.Ext(name) == ".csv" }
