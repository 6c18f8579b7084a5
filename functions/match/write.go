package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"path"
	"strings"

	"dqs/functions/internal/objects"
	"dqs/shared/match"
	"dqs/shared/tables"
)

// destination has the tables that take the place of files. Either may be nil.
type destination struct{ rows, survivors *tables.Table }

func (h handler) write(ctx context.Context, c call, found *match.Matches, to destination) (answer response, err error) {
	answer.Result = found.Result
	stem := path.Base(cmp.Or(c.Key, "query")) + "." + strings.ToLower(rand.Text()[:16])
	put := func(table *tables.Table, suffix string, write func(context.Context, match.Output) error) (key string, err error) {
		if table != nil {
			return "", write(ctx, match.Output{Table: table})
		}
		answer.Bucket, key = h.files.Results, objects.Key("matched", c.KnowledgeBase, stem+suffix+"."+string(c.Format))
		_, err = h.files.Upload(ctx, key, func(w io.Writer) error { return write(ctx, match.Output{Writer: w, Format: c.Format}) })
		return key, err
	}
	answer.Key, err = put(to.rows, "", found.WriteRows)
	if err == nil && c.Pairs {
		answer.Pairs, err = put(nil, ".pairs", found.WritePairs)
	}
	if err == nil && (c.Survivor != "" || to.survivors != nil) {
		answer.Survivors, err = put(to.survivors, ".survivors", func(ctx context.Context, to match.Output) error {
			return found.WriteSurvivors(ctx, to, c.Survivor)
		})
	}
	return answer, err
}
