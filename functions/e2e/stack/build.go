package stack

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
)

// Kind is a function's logical id in the template.
type Kind string

// The functions.
const (
	Import   Kind = "ImportFunction"
	Publish  Kind = "PublishFunction"
	Cleanse  Kind = "CleanseFunction"
	Match    Kind = "MatchFunction"
	Bulk     Kind = "BulkFunction"
	Snapshot Kind = "SnapshotFunction"

	Console    Kind = "ConsoleFunction"
	ConsoleJob Kind = "ConsoleJobFunction"
	SignIn     Kind = "SignInFunction"
	API        Kind = "ApiFunction"
)

// Bootstrap returns the path of a function's binary.
func (s *Stack) Bootstrap(kind Kind) string { return filepath.Join(s.Dir, string(kind), "bootstrap") }

// build calls the targets that sam build calls.
func (s *Stack) build(ctx context.Context) error {
	architecture := "x86_64"
	if runtime.GOARCH == "arm64" {
		architecture = "arm64"
	}
	for _, kind := range []Kind{Import, Publish, Cleanse, Match, Bulk, Snapshot, Console, ConsoleJob, SignIn, API} {
		command := exec.CommandContext(ctx, "make", "-C", s.root, "build-"+string(kind),
			"ARCH="+architecture, "ARTIFACTS_DIR="+filepath.Dir(s.Bootstrap(kind)))
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("building %s: %w\n%s", kind, err, output)
		}
	}
	return nil
}
