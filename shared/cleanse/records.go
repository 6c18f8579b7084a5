package cleanse

import (
	"cmp"
	"context"
	"encoding/json"

	"dqs/shared/catalog"
	"dqs/shared/internal/cleansing/pipeline"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/table"
	records "dqs/shared/internal/table/json"
)

// Records is Run for a JSON list of objects, which it cleanses in memory. A mapped key that a record lacks is blank.
// It refuses records that would come to more than 6 MB, which is what the answer of a Lambda function can hold.
func Records(
	ctx context.Context, c *catalog.Catalog, request Request, list json.RawMessage,
) ([]json.RawMessage, Result, error) {
	const mostBytes, mostBytesForOneCore = 6_000_000, 16 << 10
	cleansed := records.Records{
		All: []json.RawMessage{}, MostBytes: cmp.Or(extra.Of(&request).MostAnswerBytes, mostBytes),
	}
	request.InputName = "records"
	result, err := run(ctx, c, request, func(job pipeline.Job) (pipeline.Outcome, []problem.Message, error) {
		reading := table.Copy(request.InputName, request.Input, job.Columns)
		reading.KeysMayLack, job.IsSmall = true, len(list) <= mostBytesForOneCore
		rows, err := records.OpenRecords(string(list), reading)
		if err != nil {
			return pipeline.Outcome{}, nil, err
		}
		defer rows.Close()
		outcome, err := job.Run(ctx, rows, cleansed.Begin)
		return outcome, rows.Warnings(), err
	})
	return cleansed.All, result, err
}
