package api

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// place says where values are looked up.
type place struct {
	knowledgeBase, domain string
	version               int
	draft                 bool
	knownTags             string
}

// tagged is an answer that has an ETag if it is of a version, which never changes.
type tagged[T any] struct {
	Status       int
	ETag         string `header:"ETag" doc:"Absent for the draft"`
	CacheControl string `header:"Cache-Control" hidden:"true"`
	Body         T
}

// readAt resolves the version first, so that the ETag and the body belong to the same version.
func readAt[T any](c call, p place, read func(catalog.Place) (T, error)) (_ *tagged[T], err error) {
	at := catalog.Place{KnowledgeBase: p.knowledgeBase, Domain: p.domain, Revision: catalog.Draft}
	switch {
	case p.draft && p.version != 0:
		return nil, badRequest(http.StatusUnprocessableEntity, "ask for the draft or for a version, and not both")
	case p.draft:
		body, err := read(at)
		return &tagged[T]{Status: http.StatusOK, Body: body}, err
	case p.version == 0:
		if p.version, err = c.steward.PublishedVersion(c, p.knowledgeBase); err != nil {
			return nil, err
		}
	}
	at.Revision = catalog.Revision(p.version)
	found := &tagged[T]{Status: http.StatusOK, CacheControl: "private, no-cache"}
	if found.Body, err = read(at); err != nil {
		return nil, err
	}
	// The ETag also hashes the body, since a version number can be reused after a database is restored.
	encoded, err := json.Marshal(found.Body)
	found.ETag = fmt.Sprintf(`"%d-%.8x"`, p.version, sha256.Sum256(encoded))
	if strings.Contains(p.knownTags, found.ETag) || p.knownTags == "*" {
		found.Status = http.StatusNotModified
	}
	return found, err
}

type valuesRequest struct {
	KB          string `query:"kb" required:"true" doc:"The knowledge base"`
	Domain      string `query:"domain" required:"true"`
	Version     int    `query:"version" minimum:"1" maximum:"1000000000" doc:"By default the published one"`
	Draft       bool   `query:"draft" doc:"Look in the draft instead"`
	IfNoneMatch string `header:"If-None-Match" doc:"The ETag of an earlier answer"`

	Text     string `query:"value" maxLength:"400" doc:"What the values start with, in any case"`
	Anywhere bool   `query:"anywhere" doc:"Find that text inside values too, which may read the whole domain"`
	Type     string `query:"type" enum:"correct,error,invalid,0,1,2" doc:"Only values of this type. A synonym is invalid."`
	Pinned   bool   `query:"pinned" doc:"Only pinned values"`
	After    string `query:"after" doc:"The next of the page before"`
	Limit    int    `query:"limit" minimum:"1" maximum:"1000" default:"50"`
}

func (r valuesRequest) knowledgeBase() (string, bool) { return r.KB, true }

type listedValue struct {
	Text      string  `json:"value"`
	Type      kb.Type `json:"type" doc:"0 is Correct, 1 Error and 2 Invalid"`
	CorrectTo *string `json:"correctTo" doc:"A synonym's leading value"`
	Pinned    bool    `json:"pinned"`
}

func listed(v kb.Value) listedValue {
	shown := listedValue{Text: v.Text, Type: v.Type, Pinned: v.Pinned}
	if v.CorrectTo != "" {
		shown.CorrectTo = &v.CorrectTo
	}
	return shown
}

type valuePage struct {
	Values []listedValue `json:"values"`
	Next   string        `json:"next" doc:"Empty on the last page"`
}

func findValues(c call, r valuesRequest) (*tagged[valuePage], error) {
	filter := catalog.ValueFilter{Text: r.Text, Anywhere: r.Anywhere, Pinned: r.Pinned, After: r.After, Limit: r.Limit}
	if kind, isGiven := kb.ParseType(r.Type); isGiven {
		filter.Type = &kind
	}
	wanted := place{r.KB, r.Domain, r.Version, r.Draft, r.IfNoneMatch}
	return readAt(c, wanted, func(at catalog.Place) (valuePage, error) {
		found, err := c.steward.Catalog.FindValues(c, at, filter)
		page := valuePage{[]listedValue{}, found.Next}
		for _, v := range found.Values {
			page.Values = append(page.Values, listed(v))
		}
		return page, err
	})
}

type valueRequest struct {
	KB          string `query:"kb" required:"true" doc:"The knowledge base"`
	Domain      string `query:"domain" required:"true"`
	Value       string `query:"value" required:"true" maxLength:"400" doc:"In any case"`
	Version     int    `query:"version" minimum:"1" maximum:"1000000000" doc:"By default the published one"`
	Draft       bool   `query:"draft" doc:"Look in the draft instead"`
	IfNoneMatch string `header:"If-None-Match" doc:"The ETag of an earlier answer"`
}

func (r valueRequest) knowledgeBase() (string, bool) { return r.KB, true }

type shownValue struct {
	Text      string   `json:"value"`
	Type      kb.Type  `json:"type" doc:"0 is Correct, 1 Error and 2 Invalid"`
	CorrectTo *string  `json:"correctTo" doc:"A synonym's leading value"`
	Pinned    bool     `json:"pinned"`
	Synonyms  []string `json:"synonyms" doc:"Up to 5000"`
	Omitted   int      `json:"omitted,omitempty" doc:"How many synonyms are left out"`
}

func showValue(c call, r valueRequest) (*tagged[shownValue], error) {
	wanted := place{r.KB, r.Domain, r.Version, r.Draft, r.IfNoneMatch}
	return readAt(c, wanted, func(at catalog.Place) (shownValue, error) {
		value, synonyms, err := c.steward.Catalog.ShowValue(c, at, r.Value)
		shown := shownValue{value.Text, value.Type, listed(value).CorrectTo, value.Pinned, []string{}, 0}
		const mostSynonyms = 5000
		for _, synonym := range latest(synonyms, mostSynonyms, &shown.Omitted) {
			shown.Synonyms = append(shown.Synonyms, synonym.Text)
		}
		return shown, err
	})
}
