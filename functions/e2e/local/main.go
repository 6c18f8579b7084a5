// Command local keeps the stack up on loopback, so that a person can drop a
// file and watch it go through. make local runs it from the checkout's top.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"dqs/functions/e2e/stack"
)

const welcome = `Ready. The console is at %[4]s

Or drop a file in incoming/<knowledge base>/<domain>/:

  printf 'LeadingValue,Synonym\nNew York,NYC\n' | curl -X PUT --data-binary @- -H 'Content-Type: text/csv' %[1]s/incoming/Geo/City/cities.csv
  curl -T cities.csv %[1]s/incoming/Geo/City/

Until you give it settings, any knowledge base is made on first use, and rejected rows are redirected:

  curl -T Geo.yaml %[1]s/config/

Read a rejects file or a report, or look into the store:

  curl %[2]s/<key>
  go run ./cmd/dqs status --store %[3]s

Ctrl-C stops everything, and deletes the buckets.
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	fmt.Println("Building the functions and starting the servers…")
	s, err := stack.Start(ctx, ".")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Stop()) }()

	// Not DQS_STORE, which in a steward's shell names the real server.
	store := cmp.Or(os.Getenv("DQS_LOCAL_STORE"), filepath.Join(s.Dir, "dqs.db"))
	shown := `"$DQS_LOCAL_STORE"` // a URL has a password in it
	if !strings.Contains(store, "://") {
		if store, err = filepath.Abs(store); err != nil {
			return err
		}
		shown = store
	}
	deployment, err := s.Deploy(ctx, "dqs", "DQS_STORE="+store)
	if err != nil {
		return err
	}
	defer deployment.Stop()
	if err := s.ServeConsole(ctx, deployment, false); err != nil {
		return err
	}
	fmt.Printf(welcome, s.S3URL+"/"+deployment.Drop.Name, s.S3URL+"/"+deployment.Results.Name,
		shown, deployment.Web.URL)
	w := watcher{Deployment: deployment, s3URL: s.S3URL, delivered: map[string]bool{}}
	return w.watch(ctx)
}
