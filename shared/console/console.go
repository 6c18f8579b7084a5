// Package console is the web console, in which a steward keeps and reviews
// knowledge. It is one http.Handler, for dqs serve and for AWS alike.
package console

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/access"
	"dqs/shared/console/signin"
	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/steward/job"
	"dqs/shared/kb"
)

type (
	// Access says how people get in.
	Access = access.Config
	// Provider is an OpenID Connect provider.
	Provider = access.Provider
	// Files keeps uploads, results and rejected rows.
	Files = job.Files
)

// Links let a browser reach the Files without the console, for a short while.
type Links interface {
	// Origin is where the links lead.
	Origin(ctx context.Context) (string, error)
	// Upload takes one PUT of exactly that size, with the header If-None-Match: *.
	Upload(ctx context.Context, key string, bytes int64) (string, error)
	// Download answers with that Content-Disposition.
	Download(ctx context.Context, key, disposition string) (string, error)
}

// Options are a console's parts.
type Options struct {
	Store  func(context.Context) (*catalog.Catalog, error)
	Files  Files
	Access Access

	// Config returns a knowledge base's settings file, or the zero value. It may be nil.
	Config   func(ctx context.Context, knowledgeBase string) (kb.Config, error)
	Defaults kb.Settings // under every Config

	Links Links // nil sends files through the console
	// Start arranges for RunJob to be called. After a double click it may be given the same id twice.
	// If Start is nil, jobs run in goroutines.
	Start func(ctx context.Context, jobID string) error
	Log   *slog.Logger // nil for none

	// MostLoadedRecords, if set, is the size of the largest entity set that a request may load.
	// A search by fields has to load the whole set.
	MostLoadedRecords int
}

func (o Options) runner() job.Runner {
	runner := job.Runner{
		Storage:  job.Storage{Files: o.Files},
		Store:    o.Store,
		Config:   o.Config,
		Defaults: o.Defaults,
		Log:      cmp.Or(o.Log, slog.New(slog.DiscardHandler)),
	}
	if runner.Config == nil {
		runner.Config = func(context.Context, string) (kb.Config, error) { return kb.Config{}, nil }
	}
	return runner
}

// longestJob allows for the state machine's retries.
const longestJob = 2 * time.Hour

// Console is the handler.
type Console struct {
	handler http.Handler
	signIn  http.Handler
	gate    *access.Gate
	jobs    job.Manager
	pool    *job.Pool
	links   Links

	loadedSets entityset.Cache
	mostLoaded int
}

// New returns a kb.Problem if Access is unsafe. Without Files, it serves only
// the sign-in, which needs no store.
func New(options Options) (*Console, error) {
	gate, err := access.NewGate(options.Access)
	if err != nil {
		return nil, err
	}
	runner := options.runner()
	c := &Console{gate: gate, pool: job.NewPool(runner), links: options.Links, mostLoaded: options.MostLoadedRecords}
	if c.signIn, err = signin.New(options.Access, options.Log); err != nil {
		return nil, err
	}
	c.jobs = job.Manager{Runner: runner, Launch: options.Start}
	c.jobs.LostBefore = func() time.Time { return time.Now().Add(-longestJob) }
	if options.Start == nil {
		started := time.Now().Add(-time.Millisecond)
		c.jobs.Launch = c.pool.Start
		c.jobs.LostBefore = func() time.Time { return started }
	}
	served := signInRoutes()
	if options.Files != nil {
		served = routes()
	}
	c.handler = c.guarded(served)
	return c, nil
}

func (c *Console) ServeHTTP(w http.ResponseWriter, r *http.Request) { c.handler.ServeHTTP(w, r) }

// Close stops the jobs that run in goroutines. Each is rolled back.
func (c *Console) Close() { c.pool.Stop() }

// RunJob does a job that Options.Start was given, and reports whether it made a
// version. It is safe to repeat, and ignores Access.
func RunJob(ctx context.Context, options Options, jobID string) (published bool, err error) {
	ended, err := options.runner().Run(ctx, jobID)
	return ended.HasPublished(), err
}

// AbandonJob tells whoever is waiting for a job that RunJob will never finish it.
func AbandonJob(ctx context.Context, options Options, jobID string) error {
	return options.runner().Abandon(ctx, jobID)
}
