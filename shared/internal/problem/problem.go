// Package problem describes what is wrong with a user's request as data: a reason for programs,
// and a message in parts that each front end words for people.
package problem

import (
	"errors"

	"dqs/shared/kb"
)

// Error is a mistake in what the user gave or asked for. It unwraps to a kb.Problem.
type Error struct {
	Code    kb.Code `json:"code"`
	Reason  Reason  `json:"reason"`
	Field   string  `json:"field,omitempty"` // the one of the request that is at fault, if that is known
	Message Message `json:"message"`
}

// New returns an Error whose message is made by Say.
func New(code kb.Code, reason Reason, format string, args ...any) error {
	return &Error{Code: code, Reason: reason, Message: Say(format, args...)}
}

func (e *Error) Error() string { return e.Message.String() }

func (e *Error) Unwrap() error {
	return kb.WithReason(string(e.Reason), &kb.Problem{Code: e.Code, Message: e.Error()})
}

// Of returns the Error in err's chain, or nil if err is nil or a fault. It also takes a plain kb.Problem.
func Of(err error) *Error {
	if found, is := errors.AsType[*Error](err); is {
		return found
	}
	if plain := kb.AsProblem(err); plain != nil {
		return &Error{Code: plain.Code, Reason: Reason(kb.ReasonOf(err)), Message: Verbatim(plain.Message)}
	}
	return nil
}

// Is reports whether err is a problem with that reason.
func Is(err error, reason Reason) bool { return kb.ReasonOf(err) == string(reason) }

// In puts a place, such as a file's name, in front of a problem's message. It returns any other error as it is.
func In(place string, err error) error {
	return changed(err, func(e *Error) { e.Message = Say("%s: %s", place, e.Message) })
}

// About names the field that a problem is about. It returns any other error as it is.
func About(field string, err error) error { return changed(err, func(e *Error) { e.Field = field }) }

// Then adds words to a problem's message. It returns any other error as it is.
func Then(err error, format string, args ...any) error {
	return changed(err, func(e *Error) { e.Message = e.Message.Then(format, args...) })
}

// WithCode gives a problem another code. It returns any other error as it is.
func WithCode(code kb.Code, err error) error { return changed(err, func(e *Error) { e.Code = code }) }

func changed(err error, change func(*Error)) error {
	found := Of(err)
	if found == nil {
		return err
	}
	copied := *found
	change(&copied)
	return &copied
}

// flaw is what is wrong with one value. It becomes a rejected row, an Invalid cell or an Error.
type flaw struct {
	message Message
	cause   error
}

// Flawf returns an error that is no kb.Problem, and keeps the parts of its message.
// If an argument is an error, it wraps that.
func Flawf(format string, args ...any) error {
	f := &flaw{message: Say(format, args...)}
	for _, arg := range args {
		if cause, isError := arg.(error); isError {
			f.cause = cause
		}
	}
	return f
}

func (f *flaw) Error() string { return f.message.String() }

func (f *flaw) Unwrap() error { return f.cause }

// MessageOf returns what any error says.
func MessageOf(err error) Message {
	switch err := err.(type) { //nolint:errorlint // what wraps one of these says more than it does
	case *Error:
		return err.Message
	case *flaw:
		return err.message
	}
	return Verbatim(err.Error())
}
