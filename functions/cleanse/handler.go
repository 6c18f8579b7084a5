package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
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
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

type handler struct {
	store *database.Lazy
	files *objects.Client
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
}

type response struct {
	Bucket string `json:"bucket"`
	Key    string `json:"key"`
	cleanse.Result
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (response, error) {
	started := time.Now()
	c, err := invocation.DecodeStrictly[call](event)
	if err != nil || c.Bucket == "" || c.Key == "" || c.KnowledgeBase == "" || len(c.Map) == 0 {
		return response{}, fault.InvalidEvent.Errorf(`the event must be {"bucket", "key", "knowledgeBase", "map": {"<column>": "<domain>"}}: %w`,
			cmp.Or(err, errors.New("one of them is missing")))
	}
	store, err := h.store.Open(ctx, log)
	if err != nil {
		return response{}, err
	}
	object := objects.Object{Bucket: c.Bucket, Key: c.Key, VersionID: c.VersionID}
	input := &lateReader{open: func() (io.ReadCloser, error) { return h.files.Open(ctx, object) }}
	defer input.close()

	request := c.request(object)
	name := fmt.Sprintf("%s.%s.%s", path.Base(c.Key), strings.ToLower(rand.Text()[:16]), request.Format)
	answer := response{Bucket: h.files.Results, Key: objects.Key("cleansed", c.KnowledgeBase, name)}
	_, err = h.files.Upload(ctx, answer.Key, func(w io.Writer) (err error) {
		answer.Result, err = cleanse.Run(ctx, store, request, input, w)
		return err
	})
	if err != nil {
		return response{}, err
	}
	telemetry.Emit(log.With("result", answer), "cleanse ended", "cleansed",
		telemetry.Count("RowsRead", answer.Rows), telemetry.Count("RowsInvalid", answer.Counts.Invalid), telemetry.Since(started))
	return answer, nil
}

func (c call) request(object objects.Object) cleanse.Request {
	request := cleanse.Request{
		KnowledgeBase: c.KnowledgeBase, Version: c.Version, Suggest: c.Suggest, Format: cmp.Or(c.Format, kb.CSV), NoBOM: c.NoBOM,
		InputName: object.URL(), Input: c.Input.Over(kb.Settings{Encoding: os.Getenv("DQS_ENCODING")}),
	}
	for _, column := range slices.Sorted(maps.Keys(c.Map)) {
		request.Map = append(request.Map, cleanse.Mapping{Column: column, Domain: c.Map[column]})
	}
	return request
}
