package main

import (
	"io"
	"slices"

	"dqs/shared/kb"
)

var byHand = []kb.Mode{kb.Edit, kb.Define, kb.Rename, kb.Drop, kb.Load}

func (p page) result(r kb.Result) {
	if slices.Contains(byHand, r.Mode) {
		p.changeByHand(r)
		return
	}
	p.line("Import %s of %s into %s/%s: %s", r.ImportID, r.Source, r.KnowledgeBase, r.Domain, r.Outcome)
	if r.Outcome == kb.Failed && r.Rows.Read == 0 && r.Preview == nil {
		return
	}
	p.line("  rows:    %d read, %d applied, %d unchanged, %d rejected",
		r.Rows.Read, r.Rows.Applied, r.Rows.Unchanged, r.Rows.Rejected)
	if r.Rows.PassedOver > 0 {
		p.line("           %d passed over", r.Rows.PassedOver)
	}
	p.effects(r)
}

func (p page) changeByHand(r kb.Result) {
	if r.Outcome == kb.Failed {
		return // the error says it all
	}
	for _, warning := range r.Warnings.List() {
		warn(warning)
	}
	p.line("Change %s of %s/%s: %s", r.ImportID, r.KnowledgeBase, r.Domain, r.Source)
	p.effects(r)
}

func (p page) effects(r kb.Result) {
	p.line("  values:  %s", describeCounts(r.Values))
	if r.DefinitionChanged {
		p.line("  It changes a definition.")
	}
	if r.Rejects != "" {
		p.line("  rejects: %s", r.Rejects)
	}
	if r.Preview != nil {
		for _, change := range r.Preview.Changes {
			p.line("%s", describeChange(change))
		}
		for _, kept := range r.Preview.Kept {
			p.line("%s", describeKept(kept))
		}
		p.dismissals(r.Preview.Dismissals)
		p.definitions(r.Preview.Definitions)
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
func writePreview(w io.Writer, result kb.Result, lists kb.PreviewLists) error {
	stream := beginJSON(w, result)
	stream.open("preview", "{")
	writeList(stream, "changes", lists.Changes)
	writeList(stream, "kept", lists.Kept)
	writeMember(stream, "definitions", lists.Definitions)
	writeList(stream, "rejected", func(yield func(string) bool) {
		for message, err := range lists.Rejected {
			stream.fail(err)
			if !yield(message) {
				return
			}
		}
	})
	writeMember(stream, "omitted", 0)
	if len(lists.Dismissals) > 0 {
		writeMember(stream, "dismissals", lists.Dismissals)
	}
	stream.close("}")
	return stream.end()
}
