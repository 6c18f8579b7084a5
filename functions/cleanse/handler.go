package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"dqs/functions/internal/database"
	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/telemetry"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

type handler struct {
	store *database.Lazy
	files *objects.Client
	cache *cleanse.Cache
}

type call struct {
	Bucket        string            `json:"bucket"`
	Key           string            `json:"key"`
	VersionID     string            `json:"versionId"`
	KnowledgeBase string            `json:"knowledgeBase"`
	Map           map[string]string `json:"map"` // column to domain
	Suggest       bool              `json:"suggest"`
	Version       int               `json:"version"`
	Format        kb.Format         `json:"format"` // of the output
	NoBOM         bool              `json:"noBom"`
	Input         kb.Settings       `json:"input"` // how the file is read

	AutoCorrect bool    `json:"autoCorrect"`
	MinScore    float64 `json:"minScore"`
	Draft       bool    `json:"draft"`
	NewValues   bool    `json:"newValues"`
	Discover    bool    `json:"discover"` // instead of cleansing the one column of Map
	Loose       bool    `json:"loose"`    // with Discover

	Records json.RawMessage `json:"records"` // in place of a file
}

type response struct {
	Bucket  string            `json:"bucket,omitempty"`
	Key     string            `json:"key,omitempty"`
	Records []json.RawMessage `json:"records,omitzero"`
	*cleanse.Result
	NewValues map[string]string  `json:"newValues,omitempty"` // keys, by domain
	Discovery *cleanse.Discovery `json:"discovery,omitempty"`
}

func (c call) needsStore() bool {
	return !c.Discover || slices.ContainsFunc(slices.Collect(maps.Values(c.Map)), func(domain string) bool { return domain != "" })
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (response, error) {
	c, err := invocation.DecodeStrictly[call](event)
	hasFile := c.Bucket != "" && c.Key != ""
	if err != nil || !hasFile && c.Records == nil || c.KnowledgeBase == "" && c.needsStore() || len(c.Map) == 0 {
		return response{}, fault.InvalidEvent.Errorf(`the event must be {"bucket", "key", "knowledgeBase", "map": {"<column>": "<domain>"}}, or have "records" in place of the file: %w`,
			cmp.Or(err, errors.New("one of them is missing")))
	}
	if c.Loose && !c.Discover {
		return response{}, fault.InvalidEvent.Errorf(`"loose" goes only with "discover"`)
	}
	var store *catalog.Catalog
	if c.needsStore() {
		if store, err = h.store.Open(ctx, log); err != nil {
			return response{}, err
		}
	}
	if c.Records != nil {
		return h.records(ctx, log, store, c)
	}
	return h.file(ctx, log, store, c)
}

func (h handler) file(ctx context.Context, log *slog.Logger, store *catalog.Catalog, c call) (response, error) {
	started := time.Now()
	object := objects.Object{Bucket: c.Bucket, Key: c.Key, VersionID: c.VersionID}
	input := h.files.OpenLate(ctx, object)
	defer input.Close()

	request := c.request(object.URL(), h.cache)
	stem := path.Base(c.Key) + "." + strings.ToLower(rand.Text()[:16])
	answer := response{Bucket: h.files.Results, Key: objects.Key("cleansed", c.KnowledgeBase, stem+"."+string(request.Format))}
	if c.NewValues {
		answer.NewValues = map[string]string{}
		request.NewValues = func(domain string, write func(io.Writer, string) error) error {
			key := objects.Key("cleansed", c.KnowledgeBase, stem+".new."+domain+".csv")
			answer.NewValues[domain] = key
			_, err := h.files.Upload(ctx, key, func(w io.Writer) error { return write(w, key) })
			return err
		}
	}
	_, err := h.files.Upload(ctx, answer.Key, func(w io.Writer) error {
		if c.Discover {
			discovery, err := cleanse.Discover(ctx, store, request, input, w)
			answer.Discovery = &discovery
			return err
		}
		result, err := cleanse.Run(ctx, store, request, input, w)
		answer.Result = &result
		return err
	})
	switch {
	case err != nil:
		return response{}, err
	case c.Discover:
		telemetry.Emit(log.With("result", answer), "discovery ended", "discovered", telemetry.Count("RowsRead", answer.Discovery.Rows), telemetry.Since(started))
	default:
		telemetry.Emit(log.With("result", answer), "cleanse ended", "cleansed",
			telemetry.Count("RowsRead", answer.Rows), telemetry.Count("RowsInvalid", answer.Counts.Invalid), telemetry.Since(started))
	}
	return answer, nil
}

func (c call) request(inputName string, cache *cleanse.Cache) cleanse.Request {
	request := cleanse.Request{
		KnowledgeBase: c.KnowledgeBase,
		Version:       c.Version,
		Draft:         c.Draft,
		Suggest:       c.Suggest,
		AutoCorrect:   c.AutoCorrect,
		MinScore:      c.MinScore,
		Loose:         c.Loose,
		Format:        cmp.Or(c.Format, kb.CSV),
		NoBOM:         c.NoBOM,
		Cache:         cache,
		InputName:     inputName,
		Input:         c.Input.Over(kb.Settings{Encoding: os.Getenv("DQS_ENCODING")}),
	}
	for _, column := range slices.Sorted(maps.Keys(c.Map)) {
		request.Map = append(request.Map, cleanse.Mapping{Column: column, Domain: c.Map[column]})
	}
	return request
}
