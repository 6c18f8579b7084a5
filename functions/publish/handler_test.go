package main

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/fault"
	"dqs/shared/testkit"
)

// The store is empty, so the error shows which way an event was taken.
func TestEventShapes(t *testing.T) {
	t.Setenv("DQS_SECRET_ARN", "")
	t.Setenv("DQS_STORE", testkit.SQLite(t))
	t.Setenv("DQS_RESULTS_BUCKET", "unused")
	handle, err := build(aws.Config{BaseEndpoint: new("http://127.0.0.1:1")})
	if err != nil {
		t.Fatal(err)
	}
	const step, task, neither = "BadRequest: import 1f", "BadRequest: there is no knowledge base", "InvalidEvent"
	for event, want := range map[string]string{
		`{"importId": "1f"}`: step,
		`{"importId": "1f", "knowledgeBase": "Geo", "outcome": "clean"}`: step,
		`{"knowledgeBase": "Geo"}`:                                       task,
		`{"knowledgeBase": "Geo", "strict": true}`:                       task,
		`{"knowledgeBase": "Geo", "outcome": "clean"}`:                   neither,
		`{"knowledgeBase": "Geo", "importId": ""}`:                       neither,
		`{"knowledgeBase": "Geo", "importId": 7}`:                        neither,
		`{"knowledgeBase": "Geo", "strict": "yes"}`:                      neither,
		`{"knowledgeBase": "Geo", "ifDraft": "1f"}`:                      task,
		`{"knowledgeBase": "Geo", "ifDraft": ""}`:                        neither,
		`{"knowledgeBase": "Geo", "ifDraft": null}`:                      neither,
		`{"knowledgeBase": ""}`:                                          neither,
		`"Geo"`:                                                          neither,
		`null`:                                                           neither,
	} {
		_, err := handle(t.Context(), slog.New(slog.DiscardHandler), []byte(event))
		if err == nil {
			t.Fatalf("%s succeeded", event)
		}
		if failure := fault.ForLambda(err); !strings.HasPrefix(failure.Type+": "+failure.Message, want) {
			t.Errorf("%s: got %v, want %s", event, failure, want)
		}
	}
}
