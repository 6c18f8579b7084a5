package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"dqs/shared/internal/parallel"
	"dqs/shared/internal/role"
)

// route is an operation, and the least role that may use it.
type route struct {
	method, path string
	least        role.Role
	id, summary  string
}

const get, post = http.MethodGet, http.MethodPost

func (s *server) addRoutes() {
	add(s, route{get, healthPath, role.Nobody, "checkHealth", "Say that the server is up, without asking the store"},
		checkHealth)

	add(s, route{get, root + "/knowledge-bases", role.Viewer, "listKnowledgeBases",
		"Show where each knowledge base stands"}, listKnowledgeBases)
	add(s, route{get, root + "/versions", role.Viewer, "listVersions", "List the versions, the oldest first"},
		listVersions)
	add(s, route{get, root + "/draft", role.Viewer, "showDraft", "Show what the draft changes"}, showDraft)
	add(s, route{get, root + "/runs", role.Viewer, "listRuns", "List the recorded runs, the newest first"}, listRuns)

	add(s, route{get, root + "/values", role.Viewer, "findValues", "List a domain's values"}, findValues)
	add(s, route{get, root + "/value", role.Viewer, "showValue", "Show a value with its synonyms"}, showValue)
	add(s, route{post, root + "/cleanse", role.Viewer, "cleanse", "Cleanse some records"}, cleanseRecords)

	add(s, route{post, root + "/entities/find", role.Viewer, "findEntities",
		"List the entities that a record would match"}, findEntities)
	add(s, route{get, root + "/entity", role.Viewer, "showEntity", "Show the records of an entity"}, showEntity)

	add(s, route{post, root + "/edits", role.Editor, "edit", "Change values in the draft, all or none"}, editValues)
	add(s, route{post, root + "/publish", role.Publisher, "publish", "Publish the draft that was reviewed"}, publish)
}

// scoped is a request. It names the knowledge base that it is about, so that no route can forget to check the scope.
type scoped interface {
	// knowledgeBase returns false if the request is about none in particular.
	knowledgeBase() (string, bool)
}

// add registers a route, with its request and its answer as the source of both validation and description.
func add[I scoped, O any](s *server, r route, serve func(call, I) (*O, error)) {
	operation := r.operation(s.description)
	huma.Register(s.description, operation, func(ctx context.Context, request *I) (answer *O, err error) {
		c := callOf(ctx)
		err = parallel.Safely(func() (err error) {
			if name, isNamed := (*request).knowledgeBase(); isNamed && !c.token.Reaches(name) {
				return errNoSuchKnowledgeBase
			}
			answer, err = serve(c, *request)
			return err
		})
		if err != nil {
			return nil, s.failureOf(ctx, r.path, err)
		}
		return answer, nil
	})
}

// answer is a response that has only a body.
type answer[T any] struct{ Body T }

func answerOf[T any](body T, err error) (*answer[T], error) { return &answer[T]{body}, err }

type healthRequest struct{}

func (healthRequest) knowledgeBase() (string, bool) { return "", false }

type health struct {
	Status string `json:"status" enum:"ok"`
}

func checkHealth(call, healthRequest) (*answer[health], error) { return answerOf(health{"ok"}, nil) }
