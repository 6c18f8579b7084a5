package console

import (
	"cmp"
	"slices"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/job"
	"dqs/shared/kb"
)

var writtenFormats = []choice{
	{string(kb.XLSX), "Excel workbook"},
	{string(kb.CSV), "CSV"},
	{string(kb.TSV), "Tab-separated text"},
	{string(kb.JSONL), "JSON Lines"},
	{string(kb.Parquet), "Parquet"},
}

func (frame) Formats() []choice { return writtenFormats }

func (v *visit) chosenFormat() (kb.Format, error) {
	if !slices.ContainsFunc(writtenFormats, func(c choice) bool { return c.Value == v.field("format") }) {
		return "", kb.Problemf(kb.BadSettings, "choose a format")
	}
	return kb.Format(v.field("format")), nil
}

func (v *visit) showExport() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	return render(v, "export", "Download "+domain.Name, domainView{domain})
}

func (v *visit) startExport() error {
	domain, err := v.enterDomain()
	if err != nil {
		return err
	}
	export := job.Job{Kind: job.Export, KnowledgeBase: v.status.Name, Domain: domain.Name, Revision: catalog.Draft, Wide: v.ticked("wide")}
	if v.field("in") == "published" {
		export.Revision = catalog.Published
		export.Domain = cmp.Or(domain.FormerName, domain.Name)
	}
	if export.Format, err = v.chosenFormat(); err != nil {
		return v.retry(err, v.showExport)
	}
	return v.startJob(export)
}

func (v *visit) showExported(f finished) error {
	if err := f.failure(); err != nil {
		return err
	}
	return render(v, "exported", "Your download is ready", f)
}
