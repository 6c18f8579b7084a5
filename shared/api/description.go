package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/role"
	"dqs/shared/kb"
)

const descriptionPath = root + "/openapi.json"

const (
	schemeName = "token"
	roleKey    = "x-least-role"
)

// Otherwise a field could be given again in another case, and that copy would be used but not validated.
func init() { huma.ValidateStrictCasing = true }

func newDescription(s *server) huma.API {
	registry := huma.NewMapRegistry("#/components/schemas/", schemaName)
	describeOwnJSON(registry)
	return huma.NewAPI(huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info: &huma.Info{
				Title: "DQS Domain Value Import", Version: "1",
				Description: "Look values up, cleanse records, find entities, and edit and publish knowledge.",
			},
			Servers: []*huma.Server{{URL: "/"}},
			Components: &huma.Components{Schemas: registry, SecuritySchemes: map[string]*huma.SecurityScheme{
				schemeName: {Type: "http", Scheme: "bearer", Description: "One that dqs token create has given"},
			}},
		},
		Formats:                      huma.DefaultFormats,
		DefaultFormat:                "application/json",
		RejectUnknownQueryParameters: true,
		Transformers:                 []huma.Transformer{asFailure},
	}, guarded{s})
}

// schemaNames renames the types whose Go names would be unclear in the description, or would clash.
var schemaNames = map[reflect.Type]string{
	reflect.TypeFor[failure]():          "Problem",
	reflect.TypeFor[kb.Result]():        "EditResult",
	reflect.TypeFor[catalog.Status]():   "KnowledgeBase",
	reflect.TypeFor[cleanse.Failure]():  "FailedCondition",
	reflect.TypeFor[cleanse.Column]():   "RunColumn",
	reflect.TypeFor[entityset.Record](): "EntityRecord",
	reflect.TypeFor[entityset.Match]():  "EntityMatch",
}

func schemaName(t reflect.Type, hint string) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return cmp.Or(schemaNames[t], huma.DefaultSchemaNamer(t, hint))
}

// describeOwnJSON describes the types whose JSON differs from what their fields imply.
func describeOwnJSON(registry huma.Registry) {
	type changedValue struct {
		Text      string  `json:"value"`
		Type      kb.Type `json:"type"`
		CorrectTo *string `json:"correctTo"`
		Pinned    bool    `json:"pinned,omitempty"`
	}
	registry.RegisterTypeAlias(reflect.TypeFor[kb.Value](), reflect.TypeFor[changedValue]())
	registry.RegisterTypeAlias(reflect.TypeFor[kb.Warnings](), reflect.TypeFor[[]string]())
}

// nullableObjects names, by schema, the properties that are an object or null. huma does not find that out by itself.
var nullableObjects = map[string][]string{"Change": {"before", "after"}, "Kept": {"inFile", "after"}}

func (r route) operation(api huma.API) huma.Operation {
	operation := huma.Operation{
		Method: r.method, Path: r.path, OperationID: r.id, Summary: r.summary,
		Security: []map[string][]string{}, Extensions: map[string]any{roleKey: r.least.String()},
		MaxBodyBytes: -1, BodyReadTimeout: -1, // the guard has read it
	}
	statuses := []int{http.StatusMethodNotAllowed}
	if r.least != role.Nobody {
		operation.Security = []map[string][]string{{schemeName: {}}}
		statuses = []int{http.StatusUnauthorized, http.StatusNotFound, http.StatusUnprocessableEntity}
	}
	if r.least > role.Viewer {
		statuses = append(statuses, http.StatusForbidden, http.StatusConflict)
	}
	schema := api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[failure](), true, "")
	content := map[string]*huma.MediaType{failureType: {Schema: schema}}
	operation.Responses = map[string]*huma.Response{"default": {Description: "Any other error", Content: content}}
	for _, status := range statuses {
		operation.Responses[strconv.Itoa(status)] = &huma.Response{
			Description: http.StatusText(status), Content: content,
		}
	}
	return operation
}

func leastRole(operation *huma.Operation) role.Role {
	return role.Named(operation.Extensions[roleKey].(string))
}

// finishDescription says what huma cannot tell from the types.
func (s *server) finishDescription() {
	description := s.description.OpenAPI()
	for name, schema := range description.Components.Schemas.Map() {
		for _, property := range nullableObjects[name] {
			schema.Properties[property] = &huma.Schema{
				OneOf: []*huma.Schema{schema.Properties[property], {Type: "null"}},
			}
		}
		for _, property := range schema.Properties {
			property.Nullable = property.Nullable && property.Type != huma.TypeArray
		}
	}
	for _, path := range description.Paths {
		if path.Get != nil && path.Get.Responses["200"].Headers["ETag"] != nil {
			path.Get.Responses["304"] = &huma.Response{Description: "It is as it was when that ETag was given"}
		}
	}
}

// openAnswers lets a later release add fields to an answer.
// The schemas of requests, whose names end in Request, stay closed.
func (s *server) openAnswers() {
	for name, schema := range s.description.OpenAPI().Components.Schemas.Map() {
		if !strings.HasSuffix(name, "Request") {
			schema.AdditionalProperties = nil
		}
	}
}

func (s *server) serveDescription() {
	s.finishDescription()
	s.openAnswers()
	encoded := sync.OnceValues(func() ([]byte, error) { return json.MarshalIndent(s.description.OpenAPI(), "", "  ") })
	s.handle(get, descriptionPath, func(w http.ResponseWriter, r *http.Request) {
		description, err := encoded()
		if err != nil {
			s.failureOf(r.Context(), descriptionPath, err).write(w)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, "%s\n", description) // fails only if the caller has gone
	})
}
