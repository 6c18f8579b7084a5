package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"time"

	"dqs/functions/internal/fault"
	"dqs/functions/internal/invocation"
	"dqs/functions/internal/objects"
	"dqs/functions/internal/telemetry"
	"dqs/shared/bulk"
	"dqs/shared/kb"
)

type handler struct {
	runner      *bulk.Runner
	files       *objects.Client
	concurrency int
}

// call comes only from the state machine.
type call struct {
	Step    string       `json:"step"`
	Run     string       `json:"run"`     // the execution's name
	Request bulk.Request `json:"request"` // for plan
	Item    int          `json:"item"`    // a file to split, or a piece to cleanse
	Failure *failure     `json:"failure"` // set if the step has been given up
}

// failure is what a state machine catches.
type failure struct{ Error, Cause string }

func (f failure) String() string {
	var ofFunction struct{ ErrorMessage string }
	_ = json.Unmarshal([]byte(f.Cause), &ofFunction) // any other cause is plain text
	return fmt.Sprintf("%s: %.1000s", f.Error, cmp.Or(ofFunction.ErrorMessage, f.Cause))
}

type response struct {
	Items       []int  `json:"items,omitzero"`
	Concurrency int    `json:"concurrency,omitempty"`
	Bucket      string `json:"bucket,omitempty"`
	*bulk.Summary
}

func (h handler) handle(ctx context.Context, log *slog.Logger, event json.RawMessage) (answer response, err error) {
	c, err := invocation.DecodeStrictly[call](event)
	if err != nil {
		return answer, fault.InvalidEvent.Errorf("the input of the execution cannot be read: %w", err)
	}
	log = log.With("run", c.Run, "step", c.Step)
	switch {
	case c.Step == "plan" && c.Request.RunName != nil && os.Getenv("DQS_HAS_RECORDER") == "false":
		err = fault.ErrNoRecorder
	case c.Step == "plan":
		c.Request.Input = c.Request.Input.Over(kb.Settings{Encoding: os.Getenv("DQS_ENCODING")})
		answer.Concurrency = h.concurrency
		answer.Items, err = h.runner.Plan(ctx, c.Run, c.Request)
	case c.Step == "split" && c.Failure != nil:
		err = h.runner.AbandonSplit(ctx, c.Run, c.Item, c.Failure.String())
	case c.Step == "split":
		err = h.runner.Split(ctx, c.Run, c.Item)
	case c.Step == "gather":
		answer.Concurrency = h.concurrency
		answer.Items, err = h.runner.Gather(ctx, c.Run)
	case c.Step == "cleanse" && c.Failure != nil:
		err = h.runner.AbandonPiece(ctx, c.Run, c.Item, c.Failure.String())
	case c.Step == "cleanse":
		err = h.cleanse(ctx, log, c)
	case c.Step == "report":
		return h.report(ctx, log, c)
	default:
		err = fault.InvalidEvent.Errorf("this function is for the bulk state machine: start an execution of that")
	}
	return answer, err
}

func (h handler) cleanse(ctx context.Context, log *slog.Logger, c call) error {
	started := time.Now()
	rows, err := h.runner.Cleanse(ctx, c.Run, c.Item)
	if err == nil {
		telemetry.Emit(log.With("piece", c.Item), "piece ended", "piece",
			telemetry.Count("RowsRead", rows), telemetry.Since(started))
	}
	return err
}

func (h handler) report(ctx context.Context, log *slog.Logger, c call) (response, error) {
	summary, err := h.runner.Report(ctx, c.Run)
	if err != nil {
		return response{}, err
	}
	telemetry.Emit(log.With("result", summary), "run ended", "reported",
		telemetry.Count("FilesFailed", summary.FailedFiles),
		telemetry.Count("QualityFailed", min(len(summary.Failures), 1)))
	return response{Bucket: h.files.Results, Summary: &summary}, nil
}
