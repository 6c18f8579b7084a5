package job

import (
	"cmp"
	"context"
	"io"
	"iter"

	"dqs/shared/importer"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/store"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/rejects"
	"dqs/shared/kb"
)

// ImportRequest says what a file is to do to a domain.
type ImportRequest struct {
	Input
	Domain  steward.Ref     // its ID is 0 if the import is to make it
	Columns []ledger.Column // nil until the person has chosen them
	Choices kb.Settings     // the mode, and the switches that go with it
	// MayExist accepts an existing domain that has the new domain's name, since an earlier attempt created it.
	MayExist bool
}

// Preview says what an Import would do, and stores nothing.
type Preview struct {
	ImportRequest
	IsRepeated bool // since the draft had changed
	Result     Previewed
}

// Previewed is the result of a dry run.
type Previewed struct {
	kb.Result
	About    ledger.Details
	Rejected []rejects.Row // the first few, without their cells
	DraftID  string        // that it began with
}

// Import puts a file into the draft. Whatever the settings say, it publishes nothing, and keeps the rejected rows.
type Import struct {
	ImportRequest
	IfDraft string
	// Failure says why the import has failed, if it has. The ledger has the rest of its result.
	Failure *problem.Error
}

// previewLimit is how many changes, and how many rejected rows, a preview lists.
const previewLimit = 100

// configured returns the settings of the import, with the name that its domain has now.
// If it cannot be done, the error is a problem and the settings are still usable.
func (l ImportRequest) configured(ctx context.Context, r run, base steward.Base) (kb.Settings, steward.Domain, error) {
	domain, missing := steward.Domain{Ref: l.Domain}, error(nil)
	if l.Domain.ID != 0 {
		domain, missing = base.Follow(l.Domain)
		domain.Name = cmp.Or(domain.Name, l.Domain.Name)
	}
	config, err := r.Config(ctx, r.KnowledgeBase)
	settings := l.Choices.Over(l.settings(config.For(domain.Name).Over(r.Defaults)))
	if settings.Create = new(l.Domain.ID == 0); settings.Fields != nil {
		domain.Fields = settings.Fields
	}
	return settings, domain, cmp.Or(err, missing)
}

func (l ImportRequest) run(
	ctx context.Context,
	r run,
	base steward.Base,
	request importer.Request,
	options extra.Import,
) (entry ledger.Entry, err error) {
	settings, domain, invalid := l.configured(ctx, r, base)
	if invalid != nil && kb.AsProblem(invalid) == nil {
		return entry, invalid
	}
	fixed := kb.Settings{Publish: kb.Never, OnError: kb.Redirect, LogWarnings: new(false)}
	request.Settings = request.Settings.Over(fixed).Over(settings)
	request.ID, request.Actor, request.Invalid = r.ID, r.By, invalid
	request.KnowledgeBase, request.Domain = r.KnowledgeBase, domain.Name
	request.Source = importer.File(l.File.Name, func(ctx context.Context) (io.ReadCloser, error) {
		return r.open(ctx, l.Input)
	})
	options.Columns, options.MustBeNew = l.Columns, l.Domain.ID == 0 && !l.MayExist
	if options.DomainID = l.Domain.ID; l.Fixed != nil {
		open := func(ctx context.Context, reading table.Options) (*table.Table, error) {
			return l.Fixed.open(ctx, r.Files, reading)
		}
		options.Fixed = &extra.FixedRows{ImportID: l.Fixed.ImportID, Open: open}
	}
	options.Ended = func(ended ledger.Entry) { entry = ended }
	extra.Put(&request, options)
	_, _, err = importer.Run(ctx, r.steward.Catalog, request)
	return entry, err
}

func (*Preview) kind() string { return "preview" }

func (p *Preview) run(ctx context.Context, r run) error {
	base, err := r.steward.BaseIfThere(ctx, r.KnowledgeBase)
	if err != nil {
		return err
	}
	request := importer.Request{Settings: kb.Settings{DryRun: new(true)}, PreviewLimit: previewLimit}
	p.Result = Previewed{DraftID: base.DraftID}
	entry, err := p.ImportRequest.run(ctx, r, base, request, extra.Import{Rejected: p.keepFirstRejected})
	p.Result.Result, p.Result.About = entry.Result, entry.Detailed()
	return err
}

func (p *Preview) keepFirstRejected(_ rejects.Form, rows iter.Seq2[rejects.Row, error]) error {
	p.Result.Rejected = nil
	for row, err := range rows {
		if err != nil || len(p.Result.Rejected) == previewLimit {
			return err
		}
		p.Result.Rejected = append(p.Result.Rejected, rejects.Row{Line: row.Line, Why: row.Why})
	}
	return nil
}

func (*Import) kind() string { return "import" }

func (i *Import) run(ctx context.Context, r run) error {
	base, err := r.steward.BaseIfThere(ctx, r.KnowledgeBase)
	if err != nil {
		return err
	}
	request := importer.Request{Settings: kb.Settings{DryRun: new(false)}, Rejects: r.storeRejects, IfDraft: i.IfDraft}
	keep := func(form rejects.Form, rows iter.Seq2[rejects.Row, error]) error {
		return r.keepRejected(ctx, form, rows)
	}
	entry, err := i.ImportRequest.run(ctx, r, base, request, extra.Import{Rejected: keep})
	if entry.Outcome == kb.Failed {
		i.Failure = &problem.Error{
			Code:    entry.ErrorCode,
			Reason:  problem.Reason(entry.ErrorReason),
			Message: entry.Detailed().Failure,
		}
	}
	return err
}

func (*Import) hasLanded(ctx context.Context, r run) (landed bool, err error) {
	err = store.Behind(r.steward.Catalog).Read(ctx, func(t *store.Tx) error {
		entry, err := t.FindEntry(ctx, r.ID)
		landed = entry.Number != 0
		return err
	})
	return landed, err
}

// Accept imports what a preview has shown, and returns the id of the next job. That job is a new preview if the file
// does more than add and the draft has changed. A second call starts nothing, unless the first import stored nothing.
func (m Manager) Accept(
	ctx context.Context,
	s steward.Steward,
	base steward.Base,
	previewed Job,
	p *Preview,
) (string, error) {
	load, order := &Import{ImportRequest: p.ImportRequest}, Order{s.Actor, previewed.KnowledgeBase}
	next, err := m.successor(ctx, previewed.ID, func(earlier Job) (bool, error) {
		if earlier.State != Done {
			return earlier.State != Running, nil
		}
		entry, err := s.Entry(ctx, base, earlier.ID)
		if problem.Of(err) != nil { // it has made no knowledge base, or that is gone
			return true, nil
		}
		load.MayExist = load.MayExist || entry.State == kb.StateDiscarded
		return entry.LeftNothing(), err
	})
	if err != nil || next.Task.Work != nil {
		return next.ID, err
	}
	// Adding can undo nobody's work. The other modes do only what the preview has shown.
	if p.Result.Mode != kb.Add {
		if load.IfDraft = p.Result.DraftID; load.IfDraft != base.DraftID {
			return m.Start(ctx, order, &Preview{ImportRequest: load.ImportRequest, IsRepeated: true})
		}
	}
	return m.start(ctx, next.ID, order, load)
}
