package stack

import "syscall"

// endWithParent leaves no server behind when a test run panics or is killed.
func endWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// isFree binds the port, but never listens on it. A child that starts at this moment has a copy of
// the socket until it runs its own program. If that copy listened, it would accept connections in the
// server's place, or keep the server from binding. With SO_REUSEADDR, one that is only bound does neither.
func isFree(port int) bool {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer func() { _ = syscall.Close(socket) }()
	return syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1) == nil &&
		syscall.Bind(socket, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}}) == nil
}
