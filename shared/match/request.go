package match

import (
	"context"
	"io"
	"slices"

	"dqs/shared/cleanse"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/compare"
	"dqs/shared/internal/matching/linkage"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/table/query"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

// Request is one run. It has either On or a Policy.
type Request struct {
	// On has the columns from which to learn. One with a Domain is cleansed first.
	On []cleanse.Mapping
	// Policy names one in the knowledge base. Map gives its domains the columns that are not named as they are.
	Policy string
	Map    []cleanse.Mapping

	KnowledgeBase string
	Version       int  // 0 for the published one
	Draft         bool // instead of a version

	// These three are for On.
	MustAgree        []string // columns in which no two rows of a cluster may clearly differ; they are compared too
	Loose            bool     // matches free text by its resemblance
	KeepPlaceholders bool     // takes N/A and its like for values, and not for blanks

	// WithColumns gives, for a column of the second file, the first file's name for it.
	WithColumns map[string]string
	// Conflicts adds a column that names those in which a row clearly disagrees with its cluster.
	Conflicts bool

	OneToOne bool
	MinScore float64 // up to 100; 0 for the default, or each rule's own

	Input kb.Settings // those that say how the files are read, with DateOrder and DecimalMark
	NoBOM bool

	optionsSlot
}

type optionsSlot = extra.Slot[extra.Matching]

// File is one to be matched. Its name's extension gives its format.
type File struct {
	Name    string
	Content io.Reader
	// FindsHeader says that the request's sheet and header row are not meant for this file.
	FindsHeader bool
	// Query, if set, is read in place of Content.
	Query *tables.Query
}

func (f File) open(ctx context.Context, options table.Options) (*table.Table, error) {
	if f.Query != nil {
		return query.Open(ctx, f.Query.URL, f.Query.SQL, options)
	}
	options.KeepsStored = true // what the rows will be written to is not known yet
	return formats.Open(ctx, f.Content, options)
}

// NeedsStore reports whether a domain or a policy is named.
func (r Request) NeedsStore() bool { return r.Policy != "" || len(r.wanted().Domains) > 0 }

// compared returns On, and after it the other columns that must agree.
func (r Request) compared() []cleanse.Mapping {
	all := slices.Clone(r.On)
	for _, name := range r.MustAgree {
		if indexOf(all, name) < 0 {
			all = append(all, cleanse.Mapping{Column: name})
		}
	}
	return all
}

func indexOf(compared []cleanse.Mapping, column string) int {
	return slices.IndexFunc(compared, func(m cleanse.Mapping) bool { return table.SameColumn(m.Column, column) })
}

func (r Request) options() linkage.Options {
	options := linkage.Options{OneToOne: r.OneToOne, MinScore: r.MinScore, Seed: extra.Of(&r).Seed}
	for _, name := range r.MustAgree {
		if column := indexOf(r.compared(), name); !slices.Contains(options.MustAgree, column) {
			options.MustAgree = append(options.MustAgree, column)
		}
	}
	return options
}

func (r Request) check(files int) error {
	var fault string
	switch {
	case files < 1 || files > 2:
		fault = "match one file, or two"
	case len(r.MustAgree) > 0 && r.Policy != "":
		fault = "under a policy, make a column that must agree a prerequisite of its rules"
	case (len(r.compared()) == 0) == (r.Policy == ""):
		fault = "name either the columns to match on, or a policy"
	case r.Policy != "" && (r.Loose || r.KeepPlaceholders):
		fault = "a policy has its own way to compare cells, so it cannot match loosely and knows no placeholders"
	case len(r.WithColumns) > 0 && files == 1:
		fault = "another name for a column is for the second file: name that file"
	case len(r.Map) > 0 && r.Policy == "":
		fault = "a map is for a policy: without one, give a column its domain where you name it, as COLUMN=DOMAIN"
	case len(r.compared()) > compare.MostColumns:
		return problem.New(kb.BadSettings, problem.BadRequest, "match on at most %d columns", compare.MostColumns)
	case r.NeedsStore() && text.Blank(r.KnowledgeBase):
		fault = "a domain or a policy needs its knowledge base: name that"
	case r.Draft && r.Version != 0:
		fault = "match by the draft or by a version, and not both"
	case r.OneToOne && files == 1:
		fault = "one to one is for two files: name the second"
	case !(r.MinScore >= 0 && r.MinScore <= 100):
		fault = "the least score is a number up to 100"
	case r.MinScore > 0 && r.MinScore < 1:
		fault = "a matching score is in percent, so the least one is a number from 1 to 100, such as 80"
	default:
		return nil
	}
	return problem.New(kb.BadSettings, problem.BadRequest, "%s", problem.Plain(fault))
}
