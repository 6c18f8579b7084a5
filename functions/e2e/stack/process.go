package stack

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

type process struct {
	command *exec.Cmd
	logFile string
	ended   chan struct{}
}

// Tool returns the path of one of the programs in DQS_TOOLS.
func Tool(name string) string {
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("DQS_TOOLS"), filepath.Join(home, ".cache", "dqs-tools")), name)
}

// start runs a Tool.
func (s *Stack) start(tool string, env []string, args ...string) (*process, error) {
	log, err := os.CreateTemp(s.Dir, filepath.Base(tool)+"-*.log")
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	command := exec.Command(Tool(tool), args...)
	command.Env, command.Dir, command.SysProcAttr = env, s.Dir, endWithParent()
	command.Stdout, command.Stderr = log, log
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("%w (make e2e and make local install the tools in DQS_TOOLS)", err)
	}
	p := &process{command: command, logFile: log.Name(), ended: make(chan struct{})}
	s.processes.Store(p, nil)
	go func() {
		_ = command.Wait() // await reports an early end, with the log
		close(p.ended)
	}()
	return p, nil
}

// await returns once ready does.
func (p *process) await(ctx context.Context, ready func() error) error {
	patience := time.After(3 * time.Minute)
	for {
		err := ready()
		if err == nil {
			return nil
		}
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-ctx.Done():
			return ctx.Err()
		case <-p.ended:
		case <-patience:
		}
		return fmt.Errorf("%s did not start: %w\n%s", p.command.Path, err, p.log())
	}
}

func (p *process) log() string {
	content, err := os.ReadFile(p.logFile)
	if err != nil {
		return err.Error()
	}
	return string(content)
}

// stop kills, because SeaweedFS lingers after a gentler signal and no data is kept.
func (p *process) stop() {
	_ = p.command.Process.Kill() // it may have ended already
	<-p.ended
}

var issuedPorts sync.Map

// freeAddress stays below the ports that the kernel hands out, one of which a
// connection could take before the server binds it.
func freeAddress() string {
	for {
		number := 20_000 + rand.N(12_000)
		if _, issued := issuedPorts.LoadOrStore(number, nil); !issued && isFree(number) {
			return fmt.Sprintf("127.0.0.1:%d", number)
		}
	}
}

func checkListening(address string) error {
	connection, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	return connection.Close()
}

func port(address string) string { return address[strings.LastIndex(address, ":")+1:] }
