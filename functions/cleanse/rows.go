package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"log/slog"
	"path"
	"strings"
	"time"

	"dqs/functions/internal/objects"
	"dqs/functions/internal/telemetry"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
)

// rows cleanses a file or a query, into a file or a table.
func (h handler) rows(
	ctx context.Context, log *slog.Logger, store *catalog.Catalog, c call,
) (answer response, err error) {
	started := time.Now()
	object := objects.Object{Bucket: c.Bucket, Key: c.Key, VersionID: c.VersionID}
	input := h.files.OpenLate(ctx, object)
	defer input.Close()
	session := h.data.Begin(c.Keys, cmp.Or(c.Query, object.URL()+"\n"+c.VersionID))
	defer session.Close()

	request := c.request(object.URL(), h.cache)
	if request.Query, err = session.Query(ctx, c.Query); err != nil {
		return response{}, err
	} else if request.Query != nil {
		request.InputName = "query"
	}
	if request.Into, err = session.Table(ctx, c.Into); err != nil {
		return response{}, err
	}
	if answer, err = h.write(ctx, store, c, request, input); err != nil {
		return response{}, err
	}
	if answer.Tables, err = session.Commit(ctx); err != nil {
		return response{}, err
	}
	if log = log.With("result", answer); c.Discover {
		telemetry.Emit(log, "discovery ended", "discovered",
			telemetry.Count("RowsRead", answer.Discovery.Rows), telemetry.Since(started))
	} else {
		telemetry.Emit(log, "cleanse ended", "cleansed",
			telemetry.Count("RowsRead", answer.Rows), telemetry.Count("RowsInvalid", answer.Counts.Invalid),
			telemetry.Since(started))
	}
	return answer, nil
}

func (h handler) write(
	ctx context.Context, store *catalog.Catalog, c call, request cleanse.Request, input io.Reader,
) (answer response, err error) {
	stem := path.Base(cmp.Or(c.Key, "query")) + "." + strings.ToLower(rand.Text()[:16])
	if c.NewValues {
		answer.Bucket, answer.NewValues = h.files.Results, map[string]string{}
		request.NewValues = func(domain string, write func(io.Writer, string) error) error {
			key := objects.Key("cleansed", c.KnowledgeBase, stem+".new."+domain+".csv")
			answer.NewValues[domain] = key
			_, err := h.files.Upload(ctx, key, func(w io.Writer) error { return write(w, key) })
			return err
		}
	}
	run := func(w io.Writer) error {
		if c.Discover {
			discovery, err := cleanse.Discover(ctx, store, request, input, w)
			answer.Discovery = &discovery
			return err
		}
		result, err := cleanse.Run(ctx, store, request, input, w)
		answer.Result = &result
		return err
	}
	if request.Into != nil {
		err = run(nil)
		return answer, err
	}
	answer.Bucket = h.files.Results
	answer.Key = objects.Key("cleansed", c.KnowledgeBase, stem+"."+string(request.Format))
	_, err = h.files.Upload(ctx, answer.Key, run)
	return answer, err
}
