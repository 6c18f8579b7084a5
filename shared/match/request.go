package match

import (
	"context"
	"io"

	"dqs/shared/cleanse"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/matching/method"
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
	// On lists the columns to learn from. A column with a Domain is cleansed first.
	On []cleanse.Mapping
	// Policy names a matching policy in the knowledge base.
	// Map names the column for each of the policy's domains whose column does not have the domain's name.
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
	// Conflicts adds a column that lists the columns in which a row clearly disagrees with its cluster.
	Conflicts bool

	// Entities, if set, names the set that the rows go into.
	Entities *Entities

	OneToOne bool
	MinScore float64 // up to 100; 0 for the default, or each rule's own

	Input kb.Settings // those that say how the files are read, with DateOrder and DecimalMark
	NoBOM bool

	optionsSlot
}

type optionsSlot = extra.Slot[extra.Matching]

// File is a file to be matched. Its name's extension gives its format.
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

// NeedsStore reports whether a domain, a policy or an entity set is named.
func (r Request) NeedsStore() bool { return r.Entities != nil || r.method().NeedsKnowledge() }

func (r Request) method() method.Method {
	return method.Method{
		On: mappings(r.On), MustAgree: r.MustAgree, Loose: r.Loose, KeepPlaceholders: r.KeepPlaceholders,
		Policy: r.Policy, Map: mappings(r.Map), MinScore: r.MinScore,
		DateOrder: r.Input.DateOrder, DecimalMark: r.Input.DecimalMark,
	}
}

func mappings(given []cleanse.Mapping) (all []method.Mapping) {
	for _, m := range given {
		all = append(all, method.Mapping(m))
	}
	return all
}

func (r Request) knowledge() method.Knowledge {
	return method.Knowledge{KnowledgeBase: r.KnowledgeBase, Version: r.Version, Draft: r.Draft}
}

func (r Request) check(files int) error {
	var fault string
	switch err := r.method().Check(); {
	case files < 1 || files > 2:
		fault = "match one file, or two"
	case err != nil:
		return err
	case len(r.WithColumns) > 0 && files == 1:
		fault = "another name for a column is for the second file: name that file"
	case r.NeedsStore() && text.Blank(r.KnowledgeBase):
		fault = "a domain or a policy needs its knowledge base: name that"
	case r.Draft && r.Version != 0:
		fault = "match by the draft or by a version, and not both"
	case r.OneToOne && files == 1:
		fault = "one to one is for two files: name the second"
	default:
		return nil
	}
	return problem.New(kb.BadSettings, problem.BadRequest, "%s", problem.Plain(fault))
}
