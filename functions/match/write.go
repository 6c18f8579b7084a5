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

func (to destination) stage(ctx context.Context, found *match.Matches, rule match.Survivor) (err error) {
	if to.rows != nil {
		err = found.WriteRows(ctx, match.Output{Table: to.rows})
	}
	if err == nil && to.survivors != nil {
		err = found.WriteSurvivors(ctx, match.Output{Table: to.survivors}, rule)
	}
	return err
}

// writeFiles writes what goes to no table. A file is seen at once, so that must wait until a set has its ids.
func (h handler) writeFiles(
	ctx context.Context, c call, found *match.Matches, to destination,
) (answer response, err error) {
	answer.Result = found.Result
	stem := path.Base(cmp.Or(c.Key, "query")) + "." + strings.ToLower(rand.Text()[:16])
	put := func(suffix string, write func(context.Context, match.Output) error) (key string, err error) {
		answer.Bucket, key = h.files.Results, objects.Key("matched", c.KnowledgeBase, stem+suffix+"."+string(c.Format))
		_, err = h.files.Upload(ctx, key, func(w io.Writer) error {
			return write(ctx, match.Output{Writer: w, Format: c.Format})
		})
		return key, err
	}
	if to.rows == nil && !c.DryRun {
		answer.Key, err = put("", found.WriteRows)
	}
	if err == nil && c.Pairs {
		answer.Pairs, err = put(".pairs", found.WritePairs)
	}
	if err == nil && c.Survivor != "" && to.survivors == nil {
		answer.Survivors, err = put(".survivors", func(ctx context.Context, to match.Output) error {
			return found.WriteSurvivors(ctx, to, c.Survivor)
		})
	}
	return answer, err
}
