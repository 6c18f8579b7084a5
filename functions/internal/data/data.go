// Package data reads and writes the users' own tables.
package data

import (
	"cmp"
	"context"
	"os"

	"github.com/aws/aws-sdk-go-v2/aws"

	"dqs/functions/internal/database"
	"dqs/functions/internal/fault"
	"dqs/shared/kb"
	"dqs/shared/tables"
)

// Database is the one whose tables an event may read and write.
type Database struct {
	locate func(context.Context) (string, error) // nil if the stack has none
}

// FromEnv prefers DQS_DATA_SECRET_ARN to DQS_DATA, which is for local runs.
func FromEnv(settings aws.Config) Database {
	switch arn, location := os.Getenv("DQS_DATA_SECRET_ARN"), os.Getenv("DQS_DATA"); {
	case arn != "":
		return Database{database.FromSecret(settings, arn, database.SecretFirst)}
	case location != "":
		return Database{func(context.Context) (string, error) { return location, nil }}
	}
	return Database{}
}

// Keys are those of an event that reads or writes tables.
type Keys struct {
	Query       string          `json:"query"`
	Into        string          `json:"into"`
	IfExists    tables.IfExists `json:"ifExists"`
	AllowShrink bool            `json:"allowShrink"`
	RequestID   string          `json:"requestId"`
}

// Check validates the keys. others are the names of the event's other output tables.
func (k Keys) Check(others ...string) error {
	switch writes := cmp.Or(k.Into, cmp.Or(others...)) != ""; {
	case !writes && (k.IfExists != "" || k.AllowShrink || k.RequestID != ""):
		return fault.InvalidEvent.Errorf(`"ifExists", "allowShrink" and "requestId" need a table: name it with "into"`)
	case k.IfExists == tables.Append && k.RequestID == "":
		return fault.InvalidEvent.Errorf(
			`to append, give the event a "requestId", so that a retry cannot add the rows twice`)
	}
	return nil
}

// Session is one event's use of the database. It must be closed.
type Session struct {
	data    Database
	options tables.Options
	url     string       // "" until it is needed
	load    *tables.Load // nil until a table is named
}

// Begin starts a session. source says where the rows come from, which tells apart two events with the same requestId.
func (d Database) Begin(keys Keys, source string) *Session {
	options := tables.Options{
		IfExists: keys.IfExists, AllowShrink: keys.AllowShrink, RequestID: keys.RequestID, Source: source,
	}
	return &Session{data: d, options: options}
}

// locate reads the secret for each event, so that a rotated password needs no second try.
func (s *Session) locate(ctx context.Context) (err error) {
	switch {
	case s.data.locate == nil:
		return kb.WithReason("bad-request", kb.Problemf(kb.BadSettings,
			"the stack has no database for queries and tables: set its parameter DataSecretArn"))
	case s.url == "":
		s.url, err = s.data.locate(ctx)
	}
	return fault.Database.Wrap(err)
}

// Query returns nil for no statement.
func (s *Session) Query(ctx context.Context, statement string) (*tables.Query, error) {
	if statement == "" {
		return nil, nil
	}
	err := s.locate(ctx)
	return &tables.Query{URL: s.url, SQL: statement}, err
}

// Table returns nil for no name.
func (s *Session) Table(ctx context.Context, name string) (*tables.Table, error) {
	if name == "" {
		return nil, nil
	}
	err := s.locate(ctx)
	if err == nil && s.load == nil {
		s.load, err = tables.Open(ctx, s.url, s.options)
	}
	if err != nil {
		return nil, err
	}
	return s.load.Table(ctx, name)
}

// Commit puts the rows of all the tables in place, if there are any.
func (s *Session) Commit(ctx context.Context) ([]tables.Written, error) {
	if s.load == nil {
		return nil, nil
	}
	return s.load.Commit(ctx)
}

// Close drops whatever has not been committed.
func (s *Session) Close() {
	if s.load != nil {
		s.load.Close()
	}
}
