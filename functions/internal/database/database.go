// Package database opens the store that the environment names.
package database

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/secretsmanager"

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
	arn, store := os.Getenv("DQS_SECRET_ARN"), os.Getenv("DQS_STORE")
	switch {
	case arn != "":
		client := secretsmanager.NewFromConfig(settings)
		options.Refresh = func(ctx context.Context) (string, error) {
			secret, err := client.GetSecretValue(ctx, &secretsmanager.GetSecretValueInput{SecretId: &arn})
			if err != nil {
				return "", fmt.Errorf("reading the database's secret: %w", err)
			}
			return urlFromSecret(aws.ToString(secret.SecretString))
		}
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

// urlFromSecret lets the stack's parameters win over the secret's own fields.
// One that RDS manages has only the user name and the password.
func urlFromSecret(content string) (string, error) {
	var secret struct {
		Host, Username, Password, DBName string
		Port                             any // a string or a number
	}
	// The parser's own error could quote the password.
	if json.Unmarshal([]byte(content), &secret) != nil || secret.Username == "" || secret.Password == "" {
		return "", errors.New(`the database's secret must be JSON with "username" and "password"`)
	}
	host, name := cmp.Or(os.Getenv("DQS_DB_HOST"), secret.Host), cmp.Or(os.Getenv("DQS_DB_NAME"), secret.DBName)
	if host == "" || name == "" {
		return "", errors.New(`set the stack's DatabaseHost and DatabaseName, or "host" and "dbname" in the secret`)
	}
	port := cmp.Or(os.Getenv("DQS_DB_PORT"), fmt.Sprint(cmp.Or(secret.Port, any(""))), "1433")
	options := url.Values{"database": {name}}
	if file := os.Getenv("DQS_CA_FILE"); file != "" {
		options.Set("certificate", file)
	}
	location := url.URL{Scheme: "sqlserver", User: url.UserPassword(secret.Username, secret.Password), Host: net.JoinHostPort(host, port), RawQuery: options.Encode()}
	return location.String(), nil
}
