package api

import (
	"fmt"
	"net/http"

	"dqs/shared/catalog"
	"dqs/shared/internal/extra"
	"dqs/shared/internal/steward"
	"dqs/shared/kb"
)

// editRequest has the flags of the value commands.
type editRequest struct {
	Op    catalog.Action `json:"op" enum:"set,remove,rename,merge,unpin,dismiss,undismiss"`
	Value string         `json:"value" minLength:"1"`

	Type         *kb.Type `json:"type,omitempty" minimum:"0" maximum:"2" doc:"For set: 0 is Correct, which is the default, 1 Error and 2 Invalid"`
	CorrectTo    string   `json:"correctTo,omitempty" minLength:"1" doc:"For set: makes it a synonym of this value, which is added if it is missing"`
	To           string   `json:"to,omitempty" doc:"For rename: the new text"`
	DropOld      bool     `json:"dropOld,omitempty" doc:"For rename: the old text does not become a synonym"`
	Into         string   `json:"into,omitempty" doc:"For merge: the value that stays"`
	WithSynonyms bool     `json:"withSynonyms,omitempty" doc:"For remove: its synonyms go too"`
}

// edit refuses a field that its op does not take, which would otherwise be silently ignored.
func (r editRequest) edit() (e catalog.Edit, fault string) {
	e = catalog.Edit{Action: r.Op, Value: r.Value, WithSynonyms: r.WithSynonyms, DropOld: r.DropOld}
	taken := editRequest{Op: r.Op, Value: r.Value}
	switch r.Op {
	case catalog.Set:
		taken.Type, taken.CorrectTo, e.Other = r.Type, r.CorrectTo, r.CorrectTo
	case catalog.Rename:
		taken.To, taken.DropOld, e.Other = r.To, r.DropOld, r.To
	case catalog.Merge:
		taken.Into, e.Other = r.Into, r.Into
	case catalog.Remove:
		taken.WithSynonyms = r.WithSynonyms
	}
	switch {
	case taken != r:
		return e, "it has a field that is for another op"
	case r.Op == catalog.Rename && r.To == "", r.Op == catalog.Merge && r.Into == "":
		return e, "a rename needs to, and a merge needs into"
	case r.Type != nil && r.CorrectTo != "" && *r.Type != kb.Invalid:
		return e, "a synonym is Invalid, so leave its type out"
	case r.Type != nil && r.CorrectTo == "":
		e.Type = *r.Type
	}
	return e, ""
}

type editsRequest struct {
	KnowledgeBase string        `json:"knowledgeBase"`
	Domain        string        `json:"domain"`
	Edits         []editRequest `json:"edits" minItems:"1" maxItems:"1000" doc:"They are made in this order"`
	Note          string        `json:"note,omitempty" maxLength:"1000" doc:"For the history"`
}

type editsInput struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with the same key and body changes nothing, and gets the first answer"`
	Body           editsRequest
}

func (r editsInput) knowledgeBase() (string, bool) { return r.Body.KnowledgeBase, true }

func editValues(c call, input editsInput) (*answer[kb.Result], error) {
	r := input.Body
	order := steward.Order{KnowledgeBase: r.KnowledgeBase, Domain: r.Domain, Note: r.Note}
	for i, wanted := range r.Edits {
		e, fault := wanted.edit()
		if fault != "" {
			return nil, badRequest(http.StatusUnprocessableEntity, fmt.Sprintf("body.edits[%d]: %s", i, fault))
		}
		order.Edits = append(order.Edits, e)
	}
	return answerOf(c.steward.Follow(c, order, c.operationID(input.IdempotencyKey)))
}

// operationID includes the token, so that two programs may choose the same key. It returns "" for no key.
func (c call) operationID(key string) string {
	if key == "" {
		return ""
	}
	return c.token.ID + "/" + key
}

type publishRequest struct {
	KnowledgeBase string `json:"knowledgeBase"`
	IfDraft       string `json:"ifDraft" minLength:"1" doc:"The draftId that was reviewed. Any other draft gives 409."`
	Note          string `json:"note,omitempty" maxLength:"1000" doc:"For the history"`
}

type publishInput struct {
	IdempotencyKey string `header:"Idempotency-Key" maxLength:"255" doc:"A repeat with the same key and ifDraft changes nothing, and gets the first answer"`
	Body           publishRequest
}

func (r publishInput) knowledgeBase() (string, bool) { return r.Body.KnowledgeBase, true }

func publish(c call, input publishInput) (*answer[catalog.Receipt], error) {
	r := input.Body
	request := catalog.PublishRequest{
		KnowledgeBase: r.KnowledgeBase, Actor: c.steward.Actor, Note: r.Note, IfDraft: r.IfDraft,
	}
	if id := c.operationID(input.IdempotencyKey); id != "" {
		extra.Put(&request, extra.Operation{ID: "publish " + r.IfDraft + " " + id})
	}
	return answerOf(c.steward.Catalog.PublishDraft(c, request))
}
