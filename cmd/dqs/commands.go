package main

import (
	"slices"

	"github.com/alecthomas/kong"
)

type listedCommand struct {
	name   string
	option kong.Option
}

func list[T any](name, help string) listedCommand {
	return listedCommand{name, kong.DynamicCommand(name, help, "", new(T))}
}

// commandsFor returns the command that the arguments start with, or else all commands.
// Building all of them takes longer than some commands take to run.
func commandsFor(args []string) (options []kong.Option) {
	all := []listedCommand{
		list[serveCommand]("serve",
			"Serve the web console, in which a steward works with a browser, and the HTTP API."),
		list[importCommand]("import",
			"Import a file or a query into a domain's draft, and publish it as the policy says."),
		list[publishCommand]("publish", "Publish a knowledge base's draft, held imports included."),
		list[statusCommand]("status", "Show what is published, what is waiting, and what to type next."),
		list[exportCommand]("export", "Write a domain's values."),
		list[diffCommand]("diff", "Show what the draft changes, or what differs between two versions."),
		list[historyCommand]("history", "List versions and imports, or the changes of one value."),
		list[discardCommand]("discard", "Drop the draft, or one import in it."),
		list[rollbackCommand]("rollback", "Publish an earlier version's content as a new version."),
		list[valueCommands]("value", "Look values up, and change them by hand."),
		list[defineCommand]("define", "Create domains and change their definitions, with no data file."),
		list[domainCommands]("domain", "Rename or drop a domain."),
		list[kbCommands]("kb", "Delete a knowledge base that was never published."),
		list[dumpCommand]("dump", "Write a whole knowledge base as a folder of plain files."),
		list[loadCommand]("load", "Make a knowledge base equal to a dump."),
		list[cleanseCommand]("cleanse", "Check a file's columns against what is published."),
		list[verifyCommand]("verify",
			"Cleanse the sources in a file of cleansing results again, and list what now differs."),
		list[runsCommand]("runs", "List the recorded runs of cleanse, with their counts."),
		list[queueCommand]("queue", "Write the values that recorded runs did not know, to review and import."),
		list[discoverCommand]("discover", "Group a column's spellings into values and synonyms, to review and import."),
		list[matchCommand]("match", "Find the rows that are the same thing, in one file or between two."),
		list[entityCommands]("entity", "Look into an entity set, and decide which records are the same."),
		list[tokenCommands]("token", "Make, list and revoke the tokens of the HTTP API."),
		list[migrateCommand]("migrate", "Create or upgrade the store's schema."),
	}
	if at := slices.IndexFunc(all, func(c listedCommand) bool { return len(args) > 0 && c.name == args[0] }); at >= 0 {
		all = all[at : at+1]
	}
	for _, c := range all {
		options = append(options, c.option)
	}
	return options
}
