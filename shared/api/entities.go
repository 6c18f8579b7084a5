package api

import (
	"net/http"

	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/store"
)

// inSet runs read only on a set that the token reaches.
func inSet[T any](c call, knowledgeBase, name string, read func(entityset.Set) (T, error)) (*answer[T], error) {
	if !c.token.ReachesSet(name) {
		return nil, errNoSuchSet
	}
	set := entityset.Named(store.Behind(c.steward.Catalog), knowledgeBase, name)
	set.MostLoaded = c.MostLoadedRecords
	return answerOf(read(set))
}

type findRequest struct {
	KnowledgeBase string            `json:"knowledgeBase"`
	Entities      string            `json:"entities" doc:"The entity set"`
	Fields        map[string]string `json:"fields" minProperties:"1" maxProperties:"100" doc:"The record's cells by column. One that is left out is blank."`
	Limit         int               `json:"limit,omitempty" minimum:"1" maximum:"100" default:"10"`
}

type findInput struct{ Body findRequest }

func (r findInput) knowledgeBase() (string, bool) { return r.Body.KnowledgeBase, true }

type foundEntities struct {
	Matches []entityset.Match `json:"matches" doc:"The best first"`
}

func findEntities(c call, input findInput) (*answer[foundEntities], error) {
	r := input.Body
	return inSet(c, r.KnowledgeBase, r.Entities, func(set entityset.Set) (found foundEntities, err error) {
		found.Matches, err = set.Find(c, &c.sets, entityset.Query{Fields: r.Fields, Limit: r.Limit})
		return found, err
	})
}

type entityRequest struct {
	KB       string `query:"kb" required:"true" doc:"The knowledge base"`
	Entities string `query:"entities" required:"true" doc:"The entity set"`
	Key      string `query:"key" doc:"The key of one of its records"`
	ID       int64  `query:"id" minimum:"1" doc:"Its id instead. An id that was merged leads to its successor."`
}

func (r entityRequest) knowledgeBase() (string, bool) { return r.KB, true }

func showEntity(c call, r entityRequest) (*answer[entityset.Entity], error) {
	return inSet(c, r.KB, r.Entities, func(set entityset.Set) (entityset.Entity, error) {
		switch {
		case (r.Key == "") == (r.ID == 0):
			return entityset.Entity{}, badRequest(http.StatusUnprocessableEntity, "give either key or id")
		case r.ID != 0:
			return set.Entity(c, r.ID)
		}
		return set.EntityOf(c, r.Key)
	})
}
