package job

import (
	"cmp"
	"context"
	"io"

	"dqs/shared/catalog"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Export writes a domain's values.
type Export struct {
	Domain    steward.Ref
	Published bool // instead of the draft
	Format    kb.Format
	Wide      bool
	Result    Download
}

func (*Export) kind() string { return "export" }

func (e *Export) run(ctx context.Context, r run) error {
	base, err := r.steward.Base(ctx, r.KnowledgeBase)
	if err != nil {
		return err
	}
	domain, err := base.Follow(e.Domain)
	if err := cmp.Or(err, domain.CheckDownload(e.Published)); err != nil {
		return err
	}
	request := catalog.ExportRequest{
		KnowledgeBase: base.Name,
		Revision:      base.Revision(e.Published),
		Format:        e.Format,
		Wide:          e.Wide,
	}
	if request.Domain, err = base.NameOf(e.Domain, e.Published); err != nil {
		return err
	}
	var exported catalog.Exported
	e.Result.File, err = r.offer(ctx, "download", request.Domain+"."+string(e.Format), func(w io.Writer) (err error) {
		exported, err = r.steward.Catalog.Export(ctx, w, request)
		return err
	})
	if exported.LeftOut > 0 {
		leftOut := text.Count(exported.LeftOut, "Error or Invalid value is", "Error and Invalid values are")
		e.Result.Warnings = []problem.Message{problem.Say(
			"%s left out, since this layout has no place for them", leftOut)}
	}
	return err
}
