// Package fault gives the functions' errors the names that the state machine
// and operators go by.
package fault

import (
	"errors"
	"fmt"

	"github.com/aws/aws-lambda-go/lambda/messages"

	"dqs/shared/kb"
)

// Name is a Lambda errorType.
type Name string

// The names. Only those that end in Fault are worth a retry.
const (
	Database      Name = "DatabaseFault"
	S3            Name = "S3Fault"
	Workflow      Name = "WorkflowFault"
	Internal      Name = "InternalFault"
	Deadline      Name = "DeadlineExceeded"
	InvalidEvent  Name = "InvalidEvent"
	BadRequest    Name = "BadRequest"
	Conflict      Name = "Conflict"
	QualityFailed Name = "QualityFailed"
)

type named struct {
	name Name
	error
}

func (n named) Unwrap() error { return n.error }

// Wrap gives err a name. It returns nil for nil.
func (n Name) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return named{n, err}
}

// Errorf makes an error of that name.
func (n Name) Errorf(format string, args ...any) error { return n.Wrap(fmt.Errorf(format, args...)) }

// ForLambda translates an error once, at the edge. Otherwise Lambda would
// report the name of its Go type.
func ForLambda(err error) messages.InvokeResponse_Error {
	return messages.InvokeResponse_Error{Type: string(nameOf(err)), Message: err.Error()}
}

func nameOf(err error) Name {
	given, isNamed := errors.AsType[named](err)
	problem := kb.AsProblem(err)
	switch {
	case isNamed:
		return given.name
	case errors.Is(err, kb.ErrStore):
		return Database
	case problem == nil:
		return Internal
	case problem.Code == kb.Conflict:
		return Conflict
	case problem.Code == kb.Quality:
		return QualityFailed
	}
	return BadRequest
}

// ErrNoRecorder refuses what must be recorded in the store.
var ErrNoRecorder = kb.WithReason("bad-request", kb.Problemf(kb.BadSettings,
	"the stack has no login that may record: set its parameter RecorderSecretArn"))
