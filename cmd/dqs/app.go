package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/user"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// app holds the flags that every command takes.
type app struct {
	Store string `env:"DQS_STORE" placeholder:"PATH|URL" help:"A SQLite file (default dqs.db) or a sqlserver:// URL."`
	JSON  bool   `help:"Print the result as JSON."`
}

type kbFlag struct {
	KB string `name:"kb" required:"" help:"The knowledge base."`
}

// nonEmpty is a flag that refuses an empty text, which may come from a variable that is not set.
type nonEmpty string

func (n *nonEmpty) UnmarshalText(text []byte) error {
	if *n = nonEmpty(text); *n == "" {
		return usageError("it takes a name, and is empty")
	}
	return nil
}

// How a command opens the store.
var (
	toCreate = catalog.Options{Create: true}
	toRead   = catalog.Options{ReadOnly: true}
	toChange = catalog.Options{NoInstall: true}
)

func (a *app) location() string { return cmp.Or(a.Store, "dqs.db") }

// with opens the store for the length of work.
func (a *app) with(ctx context.Context, options catalog.Options, work func(*catalog.Catalog) error) error {
	c, err := catalog.Open(ctx, a.location(), options)
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }() // what was committed is durable either way
	err = work(c)
	if _, missing := os.Stat(a.location()); kb.AsProblem(err) != nil && missing != nil &&
		!strings.Contains(a.location(), "://") {
		return fmt.Errorf("%w (there is no store %s: check --store)", err, a.location())
	}
	return err
}

// withIf opens the store to read only if it is needed, and otherwise gives work nil.
func (a *app) withIf(ctx context.Context, needed bool, work func(*catalog.Catalog) error) error {
	if !needed {
		return work(nil)
	}
	return a.with(ctx, toRead, work)
}

// reportConflict gives a script the code by which it can tell a conflict from
// any other failure. It returns err.
func (a *app) reportConflict(err error) error {
	if problem := kb.AsProblem(err); problem == nil || problem.Code != kb.Conflict {
		return err
	}
	return a.reportProblem(err)
}

// failure is a Problem as a script reads it.
type failure struct {
	Error       string  `json:"error,omitempty"`
	ErrorCode   kb.Code `json:"errorCode,omitempty"`
	ErrorReason string  `json:"errorReason,omitempty"`
}

// failureOf returns the zero value unless err is a Problem.
func failureOf(err error) failure {
	if problem := kb.AsProblem(err); problem != nil {
		return failure{problem.Message, problem.Code, kb.ReasonOf(err)}
	}
	return failure{}
}

// reportProblem gives a script the code and the reason of any Problem. It returns err.
func (a *app) reportProblem(err error) error {
	if kb.AsProblem(err) == nil {
		return err
	}
	return cmp.Or(err, report(a, failureOf(err), func(page) {}))
}

// actor names this user in the ledger.
func actor() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return cmp.Or(os.Getenv("USER"), "unknown")
}
