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
	"dqs/functions/internal/telemetry"
	"dqs/shared/bulk"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

type handler struct {
	store    *database.Lazy
	recorder *database.Lazy // nil if the stack has none
	data     data.Database
	files    *objects.Client
	cache    *cleanse.Cache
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

	Run    *string  `json:"run"`
	FailIf []string `json:"failIf"`
	// BulkRun is the name of an execution to record. It comes only from the bulk state machine, and alone.
	BulkRun string `json:"bulkRun"`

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
	return !c.Discover ||
		slices.ContainsFunc(slices.Collect(maps.Values(c.Map)), func(domain string) bool { return domain != "" })
}

// check validates the call. decoding is the error from decoding the event, if there was one.
func (c call) check(decoding error) error {
	hasRows := c.Bucket != "" && c.Key != "" || c.Records != nil || c.Query != ""
	switch {
	case decoding != nil || !hasRows || c.KnowledgeBase == "" && c.needsStore() || len(c.Map) == 0:
		return fault.InvalidEvent.Errorf(
			`the event must be {"bucket", "key", "knowledgeBase", "map": {"<column>": "<domain>"}}, `+
				`or have "records" or "query" in place of the file: %w`,
			cmp.Or(decoding, errors.New("one of them is missing")))
	case c.Loose && !c.Discover:
		return fault.InvalidEvent.Errorf(`"loose" goes only with "discover"`)
	case c.Query != "" && (c.Key != "" || c.Records != nil):
		return fault.InvalidEvent.Errorf(`"query" takes the place of "key" and "records"`)
	case c.Into != "" && (c.Records != nil || c.Discover || c.Format != ""):
		return fault.InvalidEvent.Errorf(`"into" goes with none of "records", "discover" and "format"`)
	case c.Discover && (c.Run != nil || c.FailIf != nil):
		return fault.InvalidEvent.Errorf(`"discover" goes with neither "run" nor "failIf"`)
	case c.Run != nil && *c.Run == "":
		return fault.InvalidEvent.Errorf(`"run" takes a name, such as "nightly"`)
	case c.Run != nil && c.Into == "":
		c.RequestID = "" // which then needs no table
	}
	return c.Check()
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (response, error) {
	c, err := invocation.DecodeStrictly[call](event)
	if err == nil && c.BulkRun != "" {
		return response{}, h.recordBulkRun(ctx, log, c.BulkRun)
	}
	if err := c.check(err); err != nil {
		return response{}, err
	}
	var store *catalog.Catalog
	if c.needsStore() {
		if store, err = h.open(ctx, log, c.Run != nil); err != nil {
			return response{}, err
		}
	}
	work := h.rows
	if c.Records != nil {
		work = h.records
	}
	answer, err := work(ctx, log, store, c)
	if problem := kb.AsProblem(err); problem != nil && problem.Code == kb.Quality {
		telemetry.Emit(log, "cleanse ended", "stopped", telemetry.Count("QualityFailed", 1))
	}
	return answer, err
}

func (h handler) open(ctx context.Context, log *slog.Logger, records bool) (*catalog.Catalog, error) {
	switch {
	case !records:
		return h.store.Open(ctx, log)
	case h.recorder == nil:
		return nil, fault.ErrNoRecorder
	}
	return h.recorder.Open(ctx, log)
}

// recordBulkRun is here because the bulk function has no way to the database.
func (h handler) recordBulkRun(ctx context.Context, log *slog.Logger, execution string) error {
	store, err := h.open(ctx, log, true)
	if err != nil {
		return err
	}
	return bulk.Record(ctx, store, objects.Lake{Published: objects.Published{Client: h.files}}, execution)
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
		RequestID:     c.RequestID,
		FailIf:        c.FailIf,
		InputName:     inputName,
		Input:         c.Input.Over(kb.Settings{Encoding: os.Getenv("DQS_ENCODING")}),
	}
	if c.Run != nil {
		request.Run = *c.Run
	}
	for _, column := range slices.Sorted(maps.Keys(c.Map)) {
		request.Map = append(request.Map, cleanse.Mapping{Column: column, Domain: c.Map[column]})
	}
	return request
}
