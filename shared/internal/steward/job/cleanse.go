package job

import (
	"cmp"
	"context"
	"io"
	"slices"

	"dqs/shared/cleanse"
	"dqs/shared/internal/cleansing/gate"
	"dqs/shared/internal/cleansing/runs"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/table/valuelist"
	"dqs/shared/kb"
)

// Cleanse checks a file's columns against their domains.
type Cleanse struct {
	Input
	Columns   []Mapping
	Published bool // instead of the draft
	Guessing  Guessing
	Format    kb.Format
	RunName   string // under which it is recorded; "" for not at all
	FailIf    []string
	Result    Cleansed
}

// Guessing is what cleansing does with an unknown value. The zero value suggests.
type Guessing string

// The other ways.
const (
	NoGuesses   Guessing = "none"
	AutoCorrect Guessing = "auto"
)

// Cleansed is the result of a Cleanse.
type Cleansed struct {
	Download
	Account   cleanse.Result
	Proposals []Proposals     // for each domain
	Stopped   problem.Message // why there is no download, if the data has failed its gate
}

// Check returns a problem unless the choices make sense.
func (c *Cleanse) Check() error {
	switch {
	case len(c.Columns) == 0:
		return badColumns("give at least one column a domain")
	case !slices.Contains([]Guessing{"", NoGuesses, AutoCorrect}, c.Guessing):
		return problem.About("guessing", problem.New(kb.BadSettings, problem.BadRequest,
			"say what to do with unknown values"))
	}
	if err := (runs.Label{Name: c.RunName}).Check(); err != nil && c.RunName != "" {
		return problem.About("run", err)
	}
	var mapped []string
	for _, mapping := range c.Columns {
		mapped = append(mapped, mapping.Column)
	}
	_, err := gate.New(c.FailIf, mapped)
	return problem.About("fail_if", err)
}

func (*Cleanse) kind() string { return "cleanse" }

func (c *Cleanse) run(ctx context.Context, r run) error {
	base, err := r.steward.Base(ctx, r.KnowledgeBase)
	if err := cmp.Or(err, c.Check()); err != nil {
		return err
	}
	request := r.cleansing(c.Input)
	request.Draft, request.Version, request.Format = !c.Published, versionOf(base, c.Published), c.Format
	request.Suggest, request.AutoCorrect = c.Guessing != NoGuesses, c.Guessing == AutoCorrect
	request.Run, request.RequestID, request.FailIf = c.RunName, r.ID, c.FailIf
	if request.Map, err = resolve(base, c.Columns, c.Published); err != nil {
		return err
	}
	c.Result = Cleansed{}
	extra.Put(&request, extra.Cleansing{
		Warnings: func(warnings []problem.Message) { c.Result.Warnings = warnings },
		Proposals: func(name string, proposals []valuelist.Proposal) error {
			kept, err := r.keepProposals(ctx, len(c.Result.Proposals), c.Input,
				base.Named(name, c.Published), proposals)
			c.Result.Proposals = append(c.Result.Proposals, kept)
			return err
		},
	})
	input := r.openLazily(ctx, c.Input)
	defer input.close()
	file, err := r.offer(ctx, "cleansed", c.derivedName("cleansed", c.Format), func(w io.Writer) (err error) {
		c.Result.Account, err = cleanse.Run(ctx, r.steward.Catalog, request, input, w)
		return err
	})
	if problem.Is(err, problem.GateFailed) {
		c.Result.Stopped = problem.Of(err).Message
		return nil
	}
	c.Result.File = file
	return err
}

func (r run) cleansing(in Input) cleanse.Request {
	return cleanse.Request{KnowledgeBase: r.KnowledgeBase, InputName: in.File.Name, Input: r.settingsOf(in)}
}

// Discover groups the spellings in a column.
type Discover struct {
	Input
	Column string
	Target steward.Ref // its ID is 0 if the domain is yet to be made
	Loose  bool
	Result Discovered
}

// Discovered is the result of a Discover.
type Discovered struct {
	Proposals Proposals
	Warnings  []problem.Message
}

func (*Discover) kind() string { return "discover" }

func (d *Discover) run(ctx context.Context, r run) error {
	base, err := r.steward.Base(ctx, r.KnowledgeBase)
	if err != nil {
		return err
	}
	mapping := Mapping{Column: d.Column}
	if d.Target.ID != 0 {
		mapping.Domain = d.Target
	}
	request := r.cleansing(d.Input)
	request.Draft, request.Suggest, request.Loose = true, true, d.Loose
	if request.Map, err = resolve(base, []Mapping{mapping}, false); err != nil {
		return err
	}
	extra.Put(&request, extra.Cleansing{
		Warnings: func(warnings []problem.Message) { d.Result.Warnings = warnings },
		Proposals: func(_ string, proposals []valuelist.Proposal) (err error) {
			d.Result.Proposals, err = r.keepProposals(ctx, 0, d.Input, steward.Domain{Ref: d.Target}, proposals)
			return err
		},
	})
	input := r.openLazily(ctx, d.Input)
	defer input.close()
	_, err = cleanse.Discover(ctx, r.steward.Catalog, request, input, io.Discard)
	return err
}
