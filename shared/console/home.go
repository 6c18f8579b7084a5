package console

import (
	"context"
	"embed"
	"io"

	"dqs/shared/importer"
	"dqs/shared/kb"
)

func (v *visit) showHome() error {
	if v.query.Has("token") {
		return v.goTo("/")
	}
	if err := v.open(); err != nil {
		return err
	}
	all, err := v.store.Status(v.ctx, "")
	if err != nil {
		return err
	}
	return render(v, "home", "Knowledge bases", all)
}

//go:embed sample
var sample embed.FS

func (v *visit) addSample() error {
	const name = "Geo"
	if err := v.open(); err != nil {
		return err
	}
	if all, err := v.store.Status(v.ctx, ""); err != nil {
		return err
	} else if len(all) > 0 {
		return kb.Problemf(kb.Refused, "the sample data goes only into an empty store")
	}
	for _, list := range []struct{ domain, file string }{{"City", "cities.csv"}, {"Country", "countries.csv"}} {
		result, _, err := importer.Run(v.ctx, v.store, importer.Request{
			KnowledgeBase: name,
			Domain:        list.domain,
			Actor:         v.session.Name,
			Settings:      kb.Settings{Create: new(true), Publish: kb.Never},
			Source:        importer.File(list.file, func(context.Context) (io.ReadCloser, error) { return sample.Open("sample/" + list.file) }),
		})
		if err != nil {
			return err
		}
		if result.Outcome == kb.Failed {
			return &kb.Problem{Code: result.ErrorCode, Message: result.Error}
		}
	}
	return v.goTo(address("/review", "kb", name, noticeKey, "sample"))
}
