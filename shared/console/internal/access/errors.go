package access

import (
	"errors"
	"fmt"
)

// Refusal tells a person, in whole sentences, why they were not let in.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// ErrProvider is in the chain of every error that means the provider did not answer, or answered with an error.
var ErrProvider = errors.New("the OpenID provider failed")

func providerFault(step string, err error) error {
	return fmt.Errorf("%w: %s: %w", ErrProvider, step, err)
}
