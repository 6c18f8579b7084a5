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

type commands struct {
	app
	Version kong.VersionFlag `help:"Print the version."`

	Import   importCommand   `cmd:"" help:"Import a file or a query into a domain's draft, and publish it as the policy says."`
	Publish  publishCommand  `cmd:"" help:"Publish a knowledge base's draft, held imports included."`
	Status   statusCommand   `cmd:"" help:"Show what is published, what is waiting, and what to type next."`
	Export   exportCommand   `cmd:"" help:"Write a domain's values."`
	Diff     diffCommand     `cmd:"" help:"Show what the draft changes, or what differs between two versions."`
	History  historyCommand  `cmd:"" help:"List versions and imports, or the changes of one value."`
	Discard  discardCommand  `cmd:"" help:"Drop the draft, or one import in it."`
	Rollback rollbackCommand `cmd:"" help:"Publish an earlier version's content as a new version."`
	Value    valueCommands   `cmd:"" help:"Look values up, and change them by hand."`
	Define   defineCommand   `cmd:"" help:"Create domains and change their definitions, with no data file."`
	Domain   domainCommands  `cmd:"" help:"Rename or drop a domain."`
	Dump     dumpCommand     `cmd:"" help:"Write a whole knowledge base as a folder of plain files."`
	Load     loadCommand     `cmd:"" help:"Make a knowledge base equal to a dump."`
	Cleanse  cleanseCommand  `cmd:"" help:"Check a file's columns against what is published."`
	Migrate  migrateCommand  `cmd:"" help:"Create or upgrade the store's schema."`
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

	var cli commands
	parser := kong.Must(&cli, kong.Name("dqs"),
		kong.Description("Load values and synonyms into a knowledge base, publish it, and clean data against it.\n\n"+
			"Example: dqs import cities.csv --kb Geo --domain City --create\n\n"+
			"Exit status: 0 done (even with rejected rows), 1 failed, 2 wrong usage."),
		kong.Vars{"version": "dqs " + buildVersion()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(&cli.app))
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
	if info, ok := debug.ReadBuildInfo(); ok && version == "devel" && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return version
}
