package job

import (
	"context"
	"io"
	"path"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

// withCleansing hands work the job's request and its file.
func (r run) withCleansing(ctx context.Context, work func(cleanse.Request, io.Reader) error) error {
	settings, err := r.settings(ctx)
	if err != nil {
		return err
	}
	input := &late{open: func() (io.ReadCloser, error) { return r.open(ctx) }}
	defer input.close()
	return work(cleanse.Request{
		KnowledgeBase: r.job.KnowledgeBase,
		Draft:         r.job.Revision == catalog.Draft,
		Map:           r.job.Map,
		Suggest:       r.job.Guessing != NoGuesses,
		AutoCorrect:   r.job.Guessing == AutoCorrect,
		InputName:     r.job.File.Name,
		Input:         settings,
		Format:        r.job.Format,
	}, input)
}

// late opens a file at the first read, since S3 resets a response that waits while domains are loaded.
type late struct {
	open func() (io.ReadCloser, error)
	file io.ReadCloser
}

func (l *late) Read(p []byte) (n int, err error) {
	if l.file == nil {
		if l.file, err = l.open(); err != nil {
			return 0, err
		}
	}
	return l.file.Read(p)
}

func (l *late) close() {
	if l.file != nil {
		_ = l.file.Close() // only read from
	}
}

// derivedName returns the name of something that is made of the job's file.
func (r run) derivedName(what string, format kb.Format) string {
	return strings.TrimSuffix(r.job.File.Name, path.Ext(r.job.File.Name)) + " " + what + "." + string(format)
}

func (r run) cleanse(ctx context.Context) (outcome Outcome, err error) {
	err = r.withCleansing(ctx, func(request cleanse.Request, input io.Reader) error {
		request.NewValues = func(domain string, write func(io.Writer, string) error) error {
			return r.offerProposals(ctx, &outcome, domain, func(w io.Writer) error { return write(w, ".csv") })
		}
		return r.offer(ctx, &outcome, r.derivedName("cleansed", r.job.Format), func(w io.Writer) error {
			result, err := cleanse.Run(ctx, r.store, request, input, w)
			outcome.Cleansed, outcome.Notes = &result, result.Warnings
			return err
		})
	})
	return outcome, err
}

func (r run) discover(ctx context.Context) (outcome Outcome, err error) {
	err = r.withCleansing(ctx, func(request cleanse.Request, input io.Reader) error {
		request.Format = kb.CSV
		return r.offerProposals(ctx, &outcome, r.job.Target, func(w io.Writer) error {
			discovery, err := cleanse.Discover(ctx, r.store, request, input, w)
			outcome.Notes = discovery.Warnings
			return err
		})
	})
	return outcome, err
}
