package console

import (
	"cmp"
	"slices"

	"dqs/shared/internal/steward"
	"dqs/shared/internal/steward/job"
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
		return "", badField("format", "choose a format")
	}
	return kb.Format(v.field("format")), nil
}

func (v *visit) showExport(domain steward.Domain) error {
	return render(v, "export", "Download "+domain.Name, domainView{domain})
}

func (v *visit) startExport(domain steward.Domain) error {
	format, badFormat := v.chosenFormat()
	work := &job.Export{
		Domain:    domain.Ref,
		Published: v.field("in") == "published",
		Format:    format,
		Wide:      v.ticked("wide"),
	}
	if err := cmp.Or(badFormat, domain.CheckDownload(work.Published)); err != nil {
		return v.retry(err, func() error { return v.showExport(domain) })
	}
	return v.startJob(v.base.Name, work)
}

type downloadView struct {
	job.Download
	JobID string
	Back  choice // the address and the label of the way back
}

func (v *visit) showDownload(j job.Job, download job.Download, back choice) error {
	return render(v, "exported", "Your download is ready", downloadView{download, j.ID, back})
}
