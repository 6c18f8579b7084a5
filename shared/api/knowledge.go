package api

import (
	"slices"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/knowledge/changes"
	"dqs/shared/internal/knowledge/search"
	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

type knowledgeBasesRequest struct {
	KB    string `query:"kb" doc:"Only this knowledge base"`
	After string `query:"after" doc:"The next of the page before"`
	Limit int    `query:"limit" minimum:"1" maximum:"100" default:"50"`
}

func (r knowledgeBasesRequest) knowledgeBase() (string, bool) { return r.KB, r.KB != "" }

type knowledgeBasePage struct {
	KnowledgeBases []catalog.Status `json:"knowledgeBases"`
	Omitted        int              `json:"omitted,omitempty" doc:"How many imports are left out. Each draft and failed lists its latest 100."`
	Next           string           `json:"next" doc:"Empty on the last page"`
}

func listKnowledgeBases(c call, r knowledgeBasesRequest) (*answer[knowledgeBasePage], error) {
	after, limit, err := search.ParsePage(r.After, r.Limit)
	names := []string{r.KB}
	if err == nil && r.KB == "" {
		names, err = c.steward.Names(c)
	}
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !c.token.Reaches(name) || text.Key(name) <= after
	})
	page := knowledgeBasePage{KnowledgeBases: []catalog.Status{}}
	if len(names) > limit {
		names, page.Next = names[:limit], search.CursorAt(text.Key(names[limit-1]))
	}
	for _, name := range names {
		status, err := c.steward.Catalog.Status(c, name)
		if isJustDropped := r.KB == "" && problem.Is(err, problem.NoSuchKnowledgeBase); err != nil && !isJustDropped {
			return nil, err
		}
		for _, s := range status {
			const mostImports = 100
			s.Draft = latest(s.Draft, mostImports, &page.Omitted)
			s.Failed = latest(s.Failed, mostImports, &page.Omitted)
			page.KnowledgeBases = append(page.KnowledgeBases, s)
		}
	}
	return answerOf(page, nil)
}

// latest returns the last items of a list that cannot be paged, to bound the answer's size.
// It adds the number of items left out to omitted.
func latest[T any](list []T, most int, omitted *int) []T {
	first := max(len(list)-most, 0)
	*omitted += first
	return list[first:]
}

// pageRequest asks for a page of one of a knowledge base's lists.
type pageRequest struct {
	KB    string `query:"kb" required:"true" doc:"The knowledge base"`
	After string `query:"after" doc:"The next of the page before"`
	Limit int    `query:"limit" minimum:"1" maximum:"1000" default:"50"`
}

func (r pageRequest) knowledgeBase() (string, bool) { return r.KB, true }

type versionPage struct {
	KnowledgeBase string            `json:"knowledgeBase"`
	Versions      []catalog.Version `json:"versions"`
	Imports       []catalog.Import  `json:"imports" doc:"Those that these versions have released, up to the latest 1000"`
	Omitted       int               `json:"omitted,omitempty" doc:"How many imports are left out"`
	Next          string            `json:"next" doc:"Empty on the last page"`
}

func listVersions(c call, r pageRequest) (*answer[versionPage], error) {
	after, limit, err := search.ParseNumberedPage(r.After, r.Limit)
	if err != nil {
		return nil, err
	}
	history, err := c.steward.Catalog.FindHistory(c, catalog.HistoryFilter{
		KnowledgeBase: r.KB, FromVersion: after + 1, Limit: limit,
	})
	if err != nil {
		return nil, err
	}
	page := versionPage{KnowledgeBase: history.KnowledgeBase, Versions: history.Versions}
	page.Imports = latest(history.Imports, mostItems, &page.Omitted)
	published, err := c.steward.PublishedVersion(c, r.KB)
	if last := after + len(page.Versions); last < published {
		page.Next = search.CursorAt(strconv.Itoa(last))
	}
	return answerOf(page, err)
}

type draftPage struct {
	KnowledgeBase string                `json:"knowledgeBase"`
	DraftID       string                `json:"draftId" doc:"The same on every page. If the draft changes between two pages, the later one gets 409."`
	Values        *kb.ValueCounts       `json:"values,omitempty" doc:"Of the whole draft. Only a first page that is also the last has them."`
	Definitions   []kb.DefinitionChange `json:"definitions" doc:"All of them, on every page"`
	Changes       []kb.Change           `json:"changes"`
	Dismissals    []kb.Dismissal        `json:"dismissals,omitempty" doc:"They come after all changes"`
	Next          string                `json:"next" doc:"Empty on the last page"`
}

func showDraft(c call, r pageRequest) (*answer[draftPage], error) {
	// A cursor starts with its draft's id, so that nobody can review the pages of two drafts as one.
	reviewed, after, _ := strings.Cut(r.After, ".")
	filter := catalog.ChangeFilter{
		KnowledgeBase: r.KB, From: catalog.Published, To: catalog.Draft, After: after, Limit: r.Limit,
	}
	found, err := c.steward.Catalog.FindChanges(c, filter)
	if err == nil && r.After != "" && reviewed != found.DraftID {
		return nil, steward.ErrDraftMoved
	}
	if found.Next != "" {
		found.Next = found.DraftID + "." + found.Next
	}
	page := draftPage{
		KnowledgeBase: found.KnowledgeBase, DraftID: found.DraftID, Dismissals: found.Dismissals, Next: found.Next,
		Definitions: append([]kb.DefinitionChange{}, found.Definitions...),
		Changes:     append([]kb.Change{}, found.Changes...),
	}
	if r.After == "" && found.Next == "" {
		page.Values = new(changes.CountDescribed(found.Changes, found.Dismissals))
	}
	return answerOf(page, err)
}

type runsRequest struct {
	KB    string `query:"kb" required:"true" doc:"The knowledge base"`
	Name  string `query:"name" doc:"Only the runs of this name"`
	After string `query:"after" doc:"The next of the page before"`
	Limit int    `query:"limit" minimum:"1" maximum:"1000" default:"50"`
}

func (r runsRequest) knowledgeBase() (string, bool) { return r.KB, true }

func listRuns(c call, r runsRequest) (*answer[cleanse.RunPage], error) {
	filter := cleanse.RunFilter{KnowledgeBase: r.KB, Name: r.Name, After: r.After, Limit: r.Limit}
	return answerOf(cleanse.Runs(c, c.steward.Catalog, filter))
}
