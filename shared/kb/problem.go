package kb

import (
	"errors"
	"fmt"
)

// Code tells programs what kind of Problem occurred.
type Code string

// The kinds of Problem.
const (
	BadSettings  Code = "bad-settings"
	BadFile      Code = "bad-file"
	NotFound     Code = "not-found"
	RowsRejected Code = "rows-rejected"
	Refused      Code = "refused"
	Conflict     Code = "conflict" // the draft is no longer the one that was reviewed
	Quality      Code = "quality"  // the data meets a condition under which its run was to fail
)

// Problem is an error in what the user gave or asked for. Trying again cannot
// help, which sets it apart from every other error: those are faults.
type Problem struct {
	Code    Code
	Message string
}

func (p *Problem) Error() string { return p.Message }

// Problemf makes a Problem with a formatted message.
func Problemf(code Code, format string, args ...any) error {
	return &Problem{Code: code, Message: fmt.Sprintf(format, args...)}
}

// AsProblem returns the Problem in err's chain, or nil.
func AsProblem(err error) *Problem {
	problem, _ := errors.AsType[*Problem](err)
	return problem
}

// ErrStore is in the chain of every fault of the database.
var ErrStore = errors.New("store")

// reasoned is a Problem, with the reason for it.
type reasoned struct {
	error
	reason string
}

func (r reasoned) Unwrap() error { return r.error }

// WithReason gives a Problem the slug that ReasonOf returns.
func WithReason(reason string, problem error) error { return reasoned{problem, reason} }

// ReasonOf says more exactly than a Code why there is a Problem, as a slug that does not change
// between releases, such as "domain-renamed". It returns "" if err is no Problem.
func ReasonOf(err error) string {
	problem := AsProblem(err)
	if problem == nil {
		return ""
	}
	if given, found := errors.AsType[reasoned](err); found {
		return given.reason
	}
	return string(problem.Code)
}
