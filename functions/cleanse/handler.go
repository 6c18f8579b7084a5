package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"os"
	"slices"

	"dqs/functions/internal/data"
	"dqs/functions/internal/database"
	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

type handler struct {
	store *database.Lazy
	data  data.Database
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
	data.Keys
}

type response struct {
	Bucket  string            `json:"bucket,omitempty"`
	Key     string            `json:"key,omitempty"`
	Records []json.RawMessage `json:"records,omitzero"`
	*cleanse.Result
	NewValues map[string]string  `json:"newValues,omitempty"` // keys, by domain
	Discovery *cleanse.Discovery `json:"discovery,omitempty"`
	Tables    []tables.Written   `json:"tables,omitempty"`
}

func (c call) needsStore() bool {
	return !c.Discover || slices.ContainsFunc(slices.Collect(maps.Values(c.Map)), func(domain string) bool { return domain != "" })
}

// check takes the error of decoding the event.
func (c call) check(decoding error) error {
	hasRows := c.Bucket != "" && c.Key != "" || c.Records != nil || c.Query != ""
	switch {
	case decoding != nil || !hasRows || c.KnowledgeBase == "" && c.needsStore() || len(c.Map) == 0:
		return fault.InvalidEvent.Errorf(`the event must be {"bucket", "key", "knowledgeBase", "map": {"<column>": "<domain>"}}, `+
			`or have "records" or "query" in place of the file: %w`, cmp.Or(decoding, errors.New("one of them is missing")))
	case c.Loose && !c.Discover:
		return fault.InvalidEvent.Errorf(`"loose" goes only with "discover"`)
	case c.Query != "" && (c.Key != "" || c.Records != nil):
		return fault.InvalidEvent.Errorf(`"query" takes the place of "key" and "records"`)
	case c.Into != "" && (c.Records != nil || c.Discover || c.Format != ""):
		return fault.InvalidEvent.Errorf(`"into" goes with none of "records", "discover" and "format"`)
	}
	return c.Check()
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (response, error) {
	c, err := invocation.DecodeStrictly[call](event)
	if err := c.check(err); err != nil {
		return response{}, err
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
	return h.rows(ctx, log, store, c)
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
