package console

import (
	"dqs/shared/catalog"
	"dqs/shared/internal/steward"
)

type overviewView struct {
	Latest  *catalog.VersionDetail
	Domains []domainSummary
	Waiting entryList
	Failed  entryList
}

type domainSummary struct {
	steward.Domain
	Chart chart
}

func (v *visit) chartedVersions() ([]catalog.VersionDetail, error) {
	const most = 40
	return v.steward.Catalog.FindVersions(v.ctx, catalog.VersionFilter{KnowledgeBase: v.base.Name, Limit: most})
}

func (v *visit) showOverview() error {
	const shownEntries = 5
	versions, err := v.chartedVersions()
	if err != nil {
		return err
	}
	var view overviewView
	if view.Waiting, err = v.latest(v.base.Draft, shownEntries); err != nil {
		return err
	}
	if view.Failed, err = v.pageOfEntries(v.base.Failed, shownEntries); err != nil {
		return err
	}
	if len(versions) > 0 {
		view.Latest = &versions[len(versions)-1]
	}
	for _, d := range v.base.Domains {
		view.Domains = append(view.Domains, domainSummary{d, chartOf(d.Name, versions)})
	}
	return render(v, "overview", v.base.Name, view)
}
