package parallel

import (
	"fmt"
	"runtime/debug"
)

// Safely runs work, and returns a panic of it as an error. Every goroutine that does a job's work
// starts with it, since a panic that is not recovered in its own goroutine ends the whole server.
func Safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in dqs has stopped the work: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
