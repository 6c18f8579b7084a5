package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// failure is an error response in the format of RFC 9457.
type failure struct {
	Title       string  `json:"title" doc:"The name of the status"`
	Status      int     `json:"status"`
	Detail      string  `json:"detail" doc:"A sentence for a person, which may be reworded in any release"`
	ErrorCode   kb.Code `json:"errorCode,omitempty" doc:"Absent after a fault, which is worth trying again"`
	ErrorReason string  `json:"errorReason,omitempty" doc:"For programs. New reasons may be added."`
}

const failureType = "application/problem+json"

func newFailure(status int, code kb.Code, reason problem.Reason, detail string) *failure {
	return &failure{http.StatusText(status), status, detail, code, string(reason)}
}

func badRequest(status int, detail string) *failure {
	return newFailure(status, kb.BadSettings, problem.BadRequest, detail)
}

// What is out of a token's scope gets the same answer as what does not exist.
var (
	errNoSuchKnowledgeBase = newFailure(http.StatusNotFound, kb.NotFound, problem.NoSuchKnowledgeBase,
		"there is no such knowledge base, or this token does not reach it")
	errNoSuchSet = newFailure(http.StatusNotFound, kb.NotFound, problem.NoSuchEntitySet,
		"there is no such entity set, or this token does not reach it")
)

var (
	errBadToken = newFailure(http.StatusUnauthorized, kb.Refused, problem.BadToken,
		"the token is missing, wrong, expired or revoked: send it as Authorization: Bearer TOKEN")
	errNoSuchRoute = newFailure(http.StatusNotFound, kb.NotFound, problem.NoSuchRoute,
		"there is no such route: "+descriptionPath+" lists them")
	errBodyTooLarge = newFailure(http.StatusRequestEntityTooLarge, kb.Refused, problem.TooLarge,
		"a body may have 5 MB at most")
)

func (f *failure) Error() string { return f.Detail }

// GetStatus implements huma.StatusError.
func (f *failure) GetStatus() int { return f.Status }

// ContentType implements huma.ContentTypeFilter.
func (*failure) ContentType(string) string { return failureType }

func (f *failure) write(w http.ResponseWriter) {
	if w.Header().Set("Content-Type", failureType); f == errBadToken {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.WriteHeader(f.Status)
	_ = json.NewEncoder(w).Encode(f) // fails only if the caller has gone
}

// failureOf sends a fault's message only to the log, since it may name a server.
func (s *server) failureOf(ctx context.Context, path string, err error) *failure {
	if own, isOwn := errors.AsType[*failure](err); isOwn {
		return own
	}
	switch mistake := problem.Of(err); {
	case problem.Is(err, problem.NoSuchKnowledgeBase): // whose message lists the others
		return errNoSuchKnowledgeBase
	case problem.Is(err, problem.NoSuchEntitySet):
		return errNoSuchSet
	case mistake != nil:
		return newFailure(problem.HTTPStatus(mistake.Code), mistake.Code, mistake.Reason, say(mistake.Message))
	case ctx.Err() != nil:
		return newFailure(http.StatusServiceUnavailable, "", "",
			"this took too long, perhaps behind a large import. "+
				"Try again in a minute, and a write with the same Idempotency-Key")
	}
	reference := rand.Text()[:8]
	s.Log.Error("a request failed", "reference", reference, "path", path, "error", err.Error())
	return newFailure(http.StatusInternalServerError, "", "",
		"try again, and if that fails too, ask your administrator to look for "+reference+" in the log")
}

// terms are the API's words for things that the command line names differently.
var terms = map[problem.Term]string{
	problem.WithSynonymsFlag: " (withSynonyms)",
	problem.Rematch:          "a rematch",
	problem.NameColumn:       "",
}

func say(message problem.Message) string {
	var sentence strings.Builder
	for _, part := range message {
		sentence.WriteString(part.InTerms(terms))
	}
	return sentence.String()
}

// asFailure is a huma.Transformer. It gives an error of validation our form, and leaves out the values that it quotes.
func asFailure(_ huma.Context, _ string, body any) (any, error) {
	const mostDetails, mostRunes = 5, 200
	invalid, isInvalid := body.(*huma.ErrorModel)
	if !isInvalid {
		return body, nil
	}
	var details []string
	for _, detail := range invalid.Errors[:min(len(invalid.Errors), mostDetails)] {
		if detail != nil {
			details = append(details, fmt.Sprintf("%.*s: %.*s",
				mostRunes, cmp.Or(detail.Location, "body"), mostRunes, detail.Message))
		}
	}
	return badRequest(invalid.Status, cmp.Or(strings.Join(details, "; "), invalid.Detail)), nil
}
