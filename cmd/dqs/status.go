package main

import (
	"context"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type statusCommand struct {
	KB string `name:"kb" help:"The knowledge base (default: all)."`
}

func (c *statusCommand) Run(ctx context.Context, a *app) error {
	return a.with(ctx, toRead, func(store *catalog.Catalog) error {
		if _, err := checkHealth(ctx, store); err != nil {
			return err
		}
		all, err := store.Status(ctx, c.KB)
		if err != nil {
			return err
		}
		result := struct {
			KnowledgeBases []catalog.Status `json:"knowledgeBases"`
		}{all}
		return report(a, result, func(p page) {
			if len(all) == 0 {
				p.line("There is no knowledge base yet. Start with: dqs import FILE --kb KB --domain DOMAIN --create")
			}
			for i, status := range all {
				if i > 0 {
					p.line("")
				}
				p.status(status)
			}
		})
	})
}

func (p page) status(s catalog.Status) {
	if s.Version == 0 {
		p.line("%s: nothing is published", s.Name)
	} else {
		p.line("%s: version %d is published", s.Name, s.Version)
	}
	p.table(func(t page) {
		t.line("  DOMAIN\tTYPE\tPUBLISHED\tDRAFT")
		for _, d := range s.Domains {
			inDraft := strconv.Itoa(d.DraftValues)
			if d.Dropped {
				inDraft = "dropped"
			} else if d.FormerName != "" {
				inDraft += ", renamed from " + d.FormerName
			}
			t.line("  %s\t%s\t%d\t%s", d.Name, d.DataType, d.PublishedValues, inDraft)
		}
	})
	if len(s.Failed) > 0 {
		p.line("Failed since the last version:")
		for _, i := range s.Failed {
			p.line("  %s at %s, into %s: %s", i.ImportID, when(i.At), i.Domain, i.Error)
		}
	}
	if len(s.Draft) == 0 {
		p.line("Nothing is waiting.")
		return
	}
	p.line("Waiting in draft %s:", s.DraftID)
	p.imports(s.Draft)
	for _, i := range s.Draft {
		if i.State == kb.StateHeld {
			p.hold(i)
		}
		if i.Note != "" {
			p.line("Note on import %s: %s", i.ImportID, i.Note)
		}
		for _, warning := range i.Warnings.List() {
			p.line("Warning of import %s: %s", i.ImportID, warning)
		}
	}
	name := shellWord(s.Name)
	p.line("Next:")
	p.table(func(t page) {
		t.line("  dqs diff --kb %s\treview the draft", name)
		t.line("  dqs publish --kb %s --if-draft %s\trelease all of it", name, s.DraftID)
		t.line("  dqs discard --kb %s --if-draft %s\tdrop it, or one import with --import ID", name, s.DraftID)
	})
}

func (p page) hold(i catalog.Import) {
	p.line("Import %s is held: %s.", i.ImportID, i.Publication.Reason)
	switch {
	case i.Policy == kb.Never: // with the same settings, a mended file would be held too
	case strings.Contains(i.Rejects, i.ImportID):
		p.line("  To lift the hold, fix and import %s with the same settings, or the original.", i.Rejects)
	default:
		p.line("  To lift the hold, fix and import %s.", i.Source)
	}
}
