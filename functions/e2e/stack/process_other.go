//go:build !linux

package stack

import "syscall"

// The stack runs only on Linux, but must compile wherever make test does.
func endWithParent() *syscall.SysProcAttr { return nil }

// isFree does not look, since the stack runs only on Linux. A server says so if its port is taken.
func isFree(int) bool { return true }
