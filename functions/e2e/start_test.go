//go:build e2e

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"dqs/functions/e2e/stack"
)

// BenchmarkFunctionStart reports the median time from exec until a function
// first asks Lambda's runtime API for an event.
func BenchmarkFunctionStart(b *testing.B) {
	const startsPerLoop = 21
	for _, kind := range []stack.Kind{stack.Import, stack.Publish, stack.Cleanse, stack.Match, stack.Bulk, stack.API} {
		b.Run(string(kind), func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				for range startsPerLoop {
					times = append(times, timeStart(b, servers.Bootstrap(kind)))
				}
			}
			slices.Sort(times)
			binary, err := os.Stat(servers.Bootstrap(kind))
			check(b, err)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms/start")
			b.ReportMetric(float64(binary.Size())/1e6, "MB/binary")
		})
	}
}

func timeStart(b *testing.B, bootstrap string) time.Duration {
	var asked time.Time
	// Refused its first event, the function exits.
	runtimeAPI := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/invocation/next") && asked.IsZero() {
			asked = time.Now()
		}
		w.WriteHeader(http.StatusGone)
	}))
	command := exec.Command(bootstrap)
	command.Env = append(servers.Env(), "AWS_LAMBDA_RUNTIME_API="+runtimeAPI.Listener.Addr().String(), "DQS_SECRET_ARN=unread", "DQS_RESULTS_BUCKET=unused")
	started := time.Now()
	output, err := command.CombinedOutput()
	if runtimeAPI.Close(); asked.IsZero() {
		b.Fatalf("the function never asked for an event: %v: %s", err, output)
	}
	return asked.Sub(started)
}
