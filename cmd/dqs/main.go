// Command dqs imports, publishes and uses knowledge bases, with the same code
// as the Lambda functions.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"
)

// version is set by make dist.
var version = "devel"

const (
	exitFailed = 1
	exitUsage  = 2
	// exitBrokenPipe is what a shell reports of a program whose reader has gone.
	exitBrokenPipe = 141
)

type globalFlags struct {
	app
	Version kong.VersionFlag `help:"Print the version."`
}

// usageError is a mistake in the arguments that shows only after parsing.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends even a read that waits for input

	// By default a closed pipe would end the process, even between a commit and its publication.
	signal.Ignore(syscall.SIGPIPE)

	var cli globalFlags
	parser := kong.Must(&cli, append(commandsFor(os.Args[1:]), kong.Name("dqs"),
		kong.Description("Load values and synonyms into a knowledge base, publish it, and clean data against it.\n\n"+
			"Example: dqs import cities.csv --kb Geo --domain City --create\n\n"+
			"Exit status: 0 done (even with rejected rows), 1 failed, 2 wrong usage."),
		kong.Vars{"version": "dqs " + buildVersion()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(&cli.app))...)
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		err = usageError(err.Error())
	} else if err = command.Run(); err == nil {
		return 0
	}
	if isOnlyBrokenPipe(err) {
		return exitBrokenPipe
	}
	if ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx))) {
		err = fmt.Errorf("interrupted, and nothing is left half done: %w", err)
	}
	fmt.Fprintln(os.Stderr, "dqs:", inert(hidePasswords(err.Error())))
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		fmt.Fprintln(os.Stderr, "See dqs --help, or dqs COMMAND --help.")
		return exitUsage
	}
	return exitFailed
}

// isOnlyBrokenPipe reports whether standard output's reader has had enough, as head does.
func isOnlyBrokenPipe(err error) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	return ok && failure.Path == os.Stdout.Name() && errors.Is(failure, syscall.EPIPE)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "devel" &&
		info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return version
}
