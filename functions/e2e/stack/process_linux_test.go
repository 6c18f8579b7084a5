package stack

import (
	"context"
	"net"
	"os/exec"
	"sync"
	"testing"
)

func TestAFreeAddressIsFreeWhileProcessesStart(t *testing.T) {
	const starters, addresses = 4, 3000
	ctx, stop := context.WithCancel(t.Context())
	var starting sync.WaitGroup
	for range starters {
		starting.Go(func() {
			for ctx.Err() == nil {
				if err := exec.Command("true").Run(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	taken := 0
	for range addresses {
		listener, err := net.Listen("tcp", freeAddress())
		if err != nil {
			taken++
			continue
		}
		_ = listener.Close()
	}
	stop()
	starting.Wait()
	if taken > 0 {
		t.Errorf("%d of %d addresses were not free", taken, addresses)
	}
}

func TestAPortWithAServerIsNotFree(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = listener.Close() }()
	if isFree(listener.Addr().(*net.TCPAddr).Port) {
		t.Errorf("%s is called free", listener.Addr())
	}
}
