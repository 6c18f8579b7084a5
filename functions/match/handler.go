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
	"time"

	"dqs/functions/internal/data"
	"dqs/functions/internal/database"
	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/telemetry"
	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
	"dqs/shared/match"
	"dqs/shared/tables"
)

type handler struct {
	store    *database.Lazy
	recorder *database.Lazy // nil if the stack has none
	data     data.Database
	files    *objects.Client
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

	Entities  *string `json:"entities"`
	KeyColumn string  `json:"keyColumn"` // since "key" is the file's
	Mode      string  `json:"mode"`
	Rematch   bool    `json:"rematch"`
	DryRun    bool    `json:"dryRun"`

	data.Keys
	WithQuery     string `json:"withQuery"`
	SurvivorsInto string `json:"survivorsInto"`
}

type response struct {
	Bucket    string `json:"bucket,omitempty"`
	Key       string `json:"key,omitempty"`
	Pairs     string `json:"pairs,omitempty"` // a key, as is Survivors
	Survivors string `json:"survivors,omitempty"`
	match.Result
	Tables []tables.Written `json:"tables,omitempty"`
}

// check validates the call. decoding is the error from decoding the event, if there was one.
func (c call) check(decoding error) error {
	hasSecond := c.With == nil || c.With.Key != "" && cmp.Or(c.With.Bucket, c.Bucket) != ""
	hasRows := (c.Bucket != "" && c.Key != "" || c.Query != "") && hasSecond
	switch {
	case decoding != nil || !hasRows || len(c.On)+len(c.MustAgree) == 0 && c.Policy == "" && c.Entities == nil:
		return fault.InvalidEvent.Errorf(
			`the event must be {"bucket", "key", "on": ["<column>"]}, or have "query" in place of `+
				`the file, or "knowledgeBase" and "policy" in place of "on": %w`,
			cmp.Or(decoding, errors.New("one of them is missing")))
	case c.Query != "" && c.Key != "", c.WithQuery != "" && c.With != nil:
		return fault.InvalidEvent.Errorf(`"query" takes the place of "key", and "withQuery" that of "with"`)
	}
	return cmp.Or(c.checkEntities(), c.ofTables().Check(c.SurvivorsInto))
}

// source says what is matched.
func (c call) source() string {
	second := c.WithQuery
	if c.With != nil {
		second = c.With.Bucket + "/" + c.With.Key + "\n" + c.With.VersionID
	}
	return cmp.Or(c.Query, c.Bucket+"/"+c.Key+"\n"+c.VersionID) + "\n" + second
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (response, error) {
	started := time.Now()
	c, err := invocation.DecodeStrictly[call](event)
	if err := c.check(err); err != nil {
		return response{}, err
	}
	c.Format = cmp.Or(c.Format, kb.CSV)
	session := h.data.Begin(c.ofTables(), c.source())
	defer session.Close()
	var to destination
	if to.rows, err = session.Table(ctx, c.Into); err != nil {
		return response{}, err
	}
	if to.survivors, err = session.Table(ctx, c.SurvivorsInto); err != nil {
		return response{}, err
	}
	found, err := h.find(ctx, log, c, session, to)
	if err != nil {
		return response{}, err
	}
	defer found.Close()
	answer, err := h.writeFiles(ctx, c, found, to)
	if err == nil {
		answer.Tables, err = session.Commit(ctx)
	}
	if err != nil {
		return response{}, err
	}
	telemetry.Emit(log.With("result", answer.withChanges(0)), "match ended", "matched",
		telemetry.Count("RowsRead", answer.Rows), telemetry.Since(started))
	return answer.withChanges(mostListedChanges), nil
}

// find also stages the rows of the tables.
func (h handler) find(
	ctx context.Context, log *slog.Logger, c call, session *data.Session, to destination,
) (*match.Matches, error) {
	request, err := c.request()
	if err := cmp.Or(err, match.Output{Format: c.Format}.Check()); err != nil {
		return nil, err
	}
	store, err := h.open(ctx, log, request)
	if err != nil {
		return nil, err
	}
	var files []match.File
	for i, at := range []*location{&c.location, c.With} {
		query, err := session.Query(ctx, []string{c.Query, c.WithQuery}[i])
		switch {
		case err != nil:
			return nil, err
		case query != nil:
			files = append(files, match.File{Name: []string{"query", "withQuery"}[i], Query: query})
			continue
		case at == nil:
			continue
		}
		object := objects.Object{Bucket: cmp.Or(at.Bucket, c.Bucket), Key: at.Key, VersionID: at.VersionID}
		input := h.files.OpenLate(ctx, object)
		defer input.Close()
		files = append(files, match.File{Name: object.URL(), Content: input})
	}
	stage := func(found *match.Matches) error { return to.stage(ctx, found, c.Survivor) }
	if request.Entities != nil { // so that rows which do not fit a table leave the set as it was
		request.Entities.BeforeCommit = stage
		return match.Find(ctx, store, request, files...)
	}
	found, err := match.Find(ctx, store, request, files...)
	if err != nil {
		return nil, err
	}
	if err := stage(found); err != nil {
		found.Close()
		return nil, err
	}
	return found, nil
}

func (h handler) open(ctx context.Context, log *slog.Logger, request match.Request) (*catalog.Catalog, error) {
	switch {
	case !request.NeedsStore():
		return nil, nil
	case request.Entities == nil:
		return h.store.Open(ctx, log)
	case h.recorder == nil:
		return nil, fault.ErrNoRecorder
	}
	return h.recorder.Open(ctx, log)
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
		Entities:         c.entities(),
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
