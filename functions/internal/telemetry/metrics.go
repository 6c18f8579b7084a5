// Package telemetry writes CloudWatch metrics as log lines in the embedded
// metric format, which needs no call and no permission.
package telemetry

import (
	"log/slog"
	"os"
	"time"
)

// Metric is one measurement.
type Metric struct {
	Name  string `json:"Name"`
	Unit  string `json:"Unit"`
	value int64
}

// Count is a number of things.
func Count(name string, n int) Metric { return Metric{name, "Count", int64(n)} }

// Since is the Duration metric.
func Since(start time.Time) Metric {
	return Metric{"Duration", "Milliseconds", time.Since(start).Milliseconds()}
}

type envelope struct {
	Timestamp         int64
	CloudWatchMetrics []directive
}

type directive struct {
	Namespace  string
	Dimensions [][]string
	Metrics    []Metric
}

// Emit logs message with the metrics, by function and by outcome. No dimension
// is a user's text, so nobody can run up the bill with new names.
func Emit(log *slog.Logger, message, outcome string, metrics ...Metric) {
	line := log.With("Function", os.Getenv("AWS_LAMBDA_FUNCTION_NAME"), "Outcome", outcome)
	for _, metric := range metrics {
		line = line.With(metric.Name, metric.value)
	}
	line.Info(message, "_aws", envelope{
		time.Now().UnixMilli(), []directive{{"DQS", [][]string{{"Function"}, {"Function", "Outcome"}}, metrics}},
	})
}
