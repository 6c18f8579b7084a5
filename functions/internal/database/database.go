// Package database opens the store that the environment names.
package database

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/fault"
	"dqs/shared/catalog"
)

// Lazy opens the store at the first event, and keeps it for the later ones.
// Lambda hands a process one event at a time.
type Lazy struct {
	locate  func(context.Context) (string, error)
	options catalog.Options
	catalog *catalog.Catalog
}

// FromEnv prefers DQS_SECRET_ARN to DQS_STORE, which is for local runs.
func FromEnv(settings aws.Config, options catalog.Options) (*Lazy, error) {
	return BySecret(settings, os.Getenv("DQS_SECRET_ARN"), options)
}

// BySecret opens DQS_STORE if it is given no secret.
func BySecret(settings aws.Config, arn string, options catalog.Options) (*Lazy, error) {
	switch store := os.Getenv("DQS_STORE"); {
	case arn != "":
		options.Refresh = FromSecret(settings, arn, stackFirst)
		return &Lazy{locate: options.Refresh, options: options}, nil
	case store != "":
		return &Lazy{locate: func(context.Context) (string, error) { return store, nil }, options: options}, nil
	}
	return nil, errors.New("set DQS_SECRET_ARN, or DQS_STORE for a local run")
}

// Open returns the store. Every failure is a fault, even one that the command
// line would call a Problem: no file is to blame for it.
func (l *Lazy) Open(ctx context.Context, log *slog.Logger) (*catalog.Catalog, error) {
	if l.catalog != nil {
		return l.catalog, nil
	}
	var err error
	if l.catalog, err = l.connect(ctx, l.options); err != nil {
		return nil, err
	}
	health, err := l.catalog.Health(ctx)
	for _, advice := range health.Advice {
		log.Warn(advice)
	}
	return l.catalog, fault.Database.Wrap(err)
}

// OpenToRead is Open for an event that must not upgrade the schema. The caller
// calls done when it no longer needs the store.
func (l *Lazy) OpenToRead(ctx context.Context) (store *catalog.Catalog, done func(), err error) {
	if l.catalog != nil {
		return l.catalog, func() {}, nil
	}
	store, err = l.connect(ctx, catalog.Options{ReadOnly: true, Refresh: l.options.Refresh})
	return store, func() { _ = store.Close() }, err // only read from
}

func (l *Lazy) connect(ctx context.Context, options catalog.Options) (*catalog.Catalog, error) {
	location, err := l.locate(ctx)
	if err != nil {
		return nil, fault.Database.Wrap(err)
	}
	store, err := catalog.Open(ctx, location, options)
	return store, fault.Database.Wrap(err)
}
