// Package invocation is what every function does around its handler.
package invocation

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"time"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"

	"dqs/functions/internal/fault"
)

// Handler answers one event.
type Handler[T any] func(ctx context.Context, log *slog.Logger, event json.RawMessage) (T, error)

// Start builds the handler once and serves events. Building makes no call
// outside, so that a cold start is quick and cannot fail on a passing fault.
func Start[T any](build func(aws.Config) (Handler[T], error)) {
	log := NewLog()
	settings, err := config.LoadDefaultConfig(context.Background())
	var handle Handler[T]
	if err == nil {
		handle, err = build(settings)
	}
	if err != nil {
		log.Error("the function cannot start", "error", err.Error())
		os.Exit(1)
	}
	lambda.Start(func(ctx context.Context, event json.RawMessage) (T, error) { return Serve(ctx, log, handle, event) })
}

// NewLog returns the function's log, with no request's id.
func NewLog() *slog.Logger {
	return slog.New(slog.NewJSONHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: lambdaKeys}))
}

// lambdaKeys uses the names of Lambda's own JSON log lines.
func lambdaKeys(_ []string, attr slog.Attr) slog.Attr {
	switch attr.Key {
	case slog.TimeKey:
		attr.Key = "timestamp"
	case slog.MessageKey:
		attr.Key = "message"
	}
	return attr
}

// Serve stops the handler shortly before Lambda would, so that it can roll
// back and say why, and names its error.
func Serve[T any](ctx context.Context, log *slog.Logger, handle Handler[T], event json.RawMessage) (T, error) {
	if call, ok := lambdacontext.FromContext(ctx); ok {
		log = log.With("requestId", call.AwsRequestID)
	}
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-min(15*time.Second, time.Until(deadline)/4)))
		defer cancel()
	}
	answer, err := handle(ctx, log, event)
	if err == nil {
		return answer, nil
	}
	if ctx.Err() != nil {
		err = fault.Deadline.Errorf(
			"stopped just before the function's time limit, and rolled back what was not committed; "+
				"if the file is large, split it or use the dqs command (%w)", err)
	}
	failure := fault.ForLambda(err)
	log.Error(failure.Message, "errorType", failure.Type)
	return answer, failure
}

// DecodeStrictly reads JSON that may have no key but those of T.
func DecodeStrictly[T any](data []byte) (value T, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&value)
	return value, err
}
