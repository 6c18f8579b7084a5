package main

import (
	"io"
	"iter"

	"dqs/shared/kb"
)

func (p page) result(r kb.Result) {
	p.line("Import %s of %s into %s/%s: %s", r.ImportID, r.Source, r.KnowledgeBase, r.Domain, r.Outcome)
	if r.Outcome == kb.Failed && r.Rows.Read == 0 && r.Preview == nil {
		return
	}
	p.line("  rows:    %d read, %d applied, %d unchanged, %d rejected", r.Rows.Read, r.Rows.Applied, r.Rows.Unchanged, r.Rows.Rejected)
	p.line("  values:  %s", describeCounts(r.Values))
	if r.DefinitionChanged {
		p.line("  It changes the domain's type or rules.")
	}
	if r.Rejects != "" {
		p.line("  rejects: %s", r.Rejects)
	}
	if r.Preview != nil {
		for _, change := range r.Preview.Changes {
			p.line("%s", describeChange(change))
		}
		for _, message := range r.Preview.Rejected {
			p.line("! %s", message)
		}
		if r.Preview.Omitted > 0 {
			p.line("… and %d more, which --json lists", r.Preview.Omitted)
		}
	}
	p.line("%s", describePublication(r.Publication))
	if r.State == kb.StateHeld || r.State == kb.StatePending {
		p.line("See what is waiting with: dqs status --kb %s", shellWord(r.KnowledgeBase))
	}
}

// writePreview writes a dry run's result as JSON, with all of its lists.
func writePreview(w io.Writer, result kb.Result, changes iter.Seq[kb.Change], rejected iter.Seq2[string, error]) error {
	stream := beginJSON(w, result)
	stream.open("preview", "{")
	writeList(stream, "changes", changes)
	writeList(stream, "rejected", func(yield func(string) bool) {
		for message, err := range rejected {
			stream.fail(err)
			if !yield(message) {
				return
			}
		}
	})
	writeMember(stream, "omitted", 0)
	stream.close("}")
	return stream.end()
}
