package steward

import (
	"context"
	"embed"
	"io"

	"dqs/shared/importer"
	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

//go:embed sample
var sample embed.FS

// AddSample fills an empty store with a small draft, and returns the name of its knowledge base.
func (s Steward) AddSample(ctx context.Context) (string, error) {
	const name = "Geo"
	if all, err := s.Catalog.Status(ctx, ""); err != nil {
		return "", err
	} else if len(all) > 0 {
		return "", problem.New(kb.Refused, problem.NameTaken, "the sample data goes only into an empty store")
	}
	for _, list := range []struct{ domain, file string }{{"City", "cities.csv"}, {"Country", "countries.csv"}} {
		open := func(context.Context) (io.ReadCloser, error) { return sample.Open("sample/" + list.file) }
		result, _, err := importer.Run(ctx, s.Catalog, importer.Request{
			KnowledgeBase: name,
			Domain:        list.domain,
			Actor:         s.Actor,
			Settings:      kb.Settings{Create: new(true), Publish: kb.Never},
			Source:        importer.File(list.file, open),
		})
		if err != nil {
			return "", err
		}
		if result.Outcome == kb.Failed {
			return "", problem.New(result.ErrorCode, problem.Reason(result.ErrorReason), "%s", result.Error)
		}
	}
	return name, nil
}
