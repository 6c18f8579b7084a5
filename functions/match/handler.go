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
	"dqs/shared/match"
)

type handler struct {
	store *database.Lazy
	files *objects.Client
}

type location struct {
	Bucket    string `json:"bucket"`
	Key       string `json:"key"`
	VersionID string `json:"versionId"`
}

type call struct {
	location
	With *location `json:"with"` // in the same bucket, unless it says

	On            []string          `json:"on"`
	Policy        string            `json:"policy"`
	Map           map[string]string `json:"map"` // column to domain
	KnowledgeBase string            `json:"knowledgeBase"`
	Version       int               `json:"version"`
	Draft         bool              `json:"draft"`
	OneToOne      bool              `json:"oneToOne"`
	MinScore      float64           `json:"minScore"`

	MustAgree        []string          `json:"mustAgree"`
	Loose            bool              `json:"loose"`
	KeepPlaceholders bool              `json:"keepPlaceholders"`
	WithColumn       map[string]string `json:"withColumn"` // the second file's column to the first's

	Conflicts bool           `json:"conflicts"`
	Pairs     bool           `json:"pairs"`
	Survivor  match.Survivor `json:"survivor"` // the rule, if survivors are wanted
	Format    kb.Format      `json:"format"`   // of the outputs
	NoBOM     bool           `json:"noBom"`
	Input     kb.Settings    `json:"input"` // how the files are read
}

type response struct {
	Bucket    string `json:"bucket"`
	Key       string `json:"key"`
	Pairs     string `json:"pairs,omitempty"` // a key, as is Survivors
	Survivors string `json:"survivors,omitempty"`
	match.Result
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (response, error) {
	started := time.Now()
	c, err := invocation.DecodeStrictly[call](event)
	hasFiles := c.Bucket != "" && c.Key != "" && (c.With == nil || c.With.Key != "")
	if err != nil || !hasFiles || len(c.On)+len(c.MustAgree) == 0 && c.Policy == "" {
		return response{}, fault.InvalidEvent.Errorf(`the event must be {"bucket", "key", "on": ["<column>"]}, or have "knowledgeBase" and "policy" in place of "on": %w`,
			cmp.Or(err, errors.New("one of them is missing")))
	}
	c.Format = cmp.Or(c.Format, kb.CSV)
	found, err := h.find(ctx, log, c)
	if err != nil {
		return response{}, err
	}
	defer found.Close()
	answer, err := h.upload(ctx, c, found)
	if err != nil {
		return response{}, err
	}
	telemetry.Emit(log.With("result", answer), "match ended", "matched", telemetry.Count("RowsRead", answer.Rows), telemetry.Since(started))
	return answer, nil
}

func (h handler) find(ctx context.Context, log *slog.Logger, c call) (*match.Matches, error) {
	request, err := c.request()
	if err := cmp.Or(err, match.Output{Format: c.Format}.Check()); err != nil {
		return nil, err
	}
	var store *catalog.Catalog
	if request.NeedsStore() {
		if store, err = h.store.Open(ctx, log); err != nil {
			return nil, err
		}
	}
	var files []match.File
	for _, at := range []*location{&c.location, c.With} {
		if at == nil {
			continue
		}
		object := objects.Object{Bucket: cmp.Or(at.Bucket, c.Bucket), Key: at.Key, VersionID: at.VersionID}
		input := h.files.OpenLate(ctx, object)
		defer input.Close()
		files = append(files, match.File{Name: object.URL(), Content: input})
	}
	return match.Find(ctx, store, request, files...)
}

func (c call) request() (match.Request, error) {
	request := match.Request{
		Policy:           c.Policy,
		KnowledgeBase:    c.KnowledgeBase,
		Version:          c.Version,
		Draft:            c.Draft,
		OneToOne:         c.OneToOne,
		MinScore:         c.MinScore,
		MustAgree:        c.MustAgree,
		Loose:            c.Loose,
		KeepPlaceholders: c.KeepPlaceholders,
		WithColumns:      c.WithColumn,
		Conflicts:        c.Conflicts,
		NoBOM:            c.NoBOM,
		Input:            c.Input.Over(kb.Settings{Encoding: os.Getenv("DQS_ENCODING")}),
	}
	for _, column := range c.On {
		request.On = append(request.On, cleanse.Mapping{Column: column, Domain: c.Map[column]})
	}
	for _, column := range slices.Sorted(maps.Keys(c.Map)) {
		if c.Policy != "" {
			request.Map = append(request.Map, cleanse.Mapping{Column: column, Domain: c.Map[column]})
		} else if !slices.Contains(c.On, column) {
			return request, kb.WithReason("bad-mapping", kb.Problemf(kb.BadSettings,
				`"map" has the column %.80q, and "on" has not: add it there`, column))
		}
	}
	return request, nil
}

func (h handler) upload(ctx context.Context, c call, found *match.Matches) (answer response, err error) {
	stem := path.Base(c.Key) + "." + strings.ToLower(rand.Text()[:16])
	put := func(suffix string, write func(context.Context, match.Output) error) (string, error) {
		key := objects.Key("matched", c.KnowledgeBase, stem+suffix+"."+string(c.Format))
		_, err := h.files.Upload(ctx, key, func(w io.Writer) error { return write(ctx, match.Output{Writer: w, Format: c.Format}) })
		return key, err
	}
	answer = response{Bucket: h.files.Results, Result: found.Result}
	answer.Key, err = put("", found.WriteRows)
	if err == nil && c.Pairs {
		answer.Pairs, err = put(".pairs", found.WritePairs)
	}
	if err == nil && c.Survivor != "" {
		answer.Survivors, err = put(".survivors", func(ctx context.Context, to match.Output) error { return found.WriteSurvivors(ctx, to, c.Survivor) })
	}
	return answer, err
}
