package api

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/role"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/store"
	"dqs/shared/internal/text"
	"dqs/shared/internal/token"
	"dqs/shared/kb"
)

// The limits of a request.
const (
	mostBodyBytes = 5_000_000
	// timeout ends a request well before a gateway would, which waits 30 seconds.
	timeout = 20 * time.Second
)

// call is a request that was let in.
type call struct {
	context.Context
	*server
	token   *token.Checked
	steward steward.Steward
}

type callKey struct{}

// callOf returns one with nothing but its context for a route that needs no token.
func callOf(ctx context.Context) call {
	c, _ := ctx.Value(callKey{}).(call)
	c.Context = ctx
	return c
}

// guarded is the adapter through which every operation is served, so that none is without its checks.
type guarded struct {
	*server
}

// Handle implements huma.Adapter.
func (g guarded) Handle(operation *huma.Operation, next func(huma.Context)) {
	least := leastRole(operation)
	g.handle(operation.Method, operation.Path, func(w http.ResponseWriter, r *http.Request) {
		if least == role.Nobody {
			next(humago.NewContext(operation, r, w))
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		c, err := g.admit(ctx, r, least)
		if err == nil {
			err = checkQuery(r.URL.RawQuery)
		}
		if err == nil && r.Method == post {
			err = readBody(w, r)
		}
		if err != nil {
			g.failureOf(ctx, operation.Path, err).write(w)
			return
		}
		next(humago.NewContext(operation, r.WithContext(context.WithValue(ctx, callKey{}, c)), w))
	})
}

func (g guarded) ServeHTTP(w http.ResponseWriter, r *http.Request) { g.mux.ServeHTTP(w, r) }

func (s *server) handle(method, path string, serve http.HandlerFunc) {
	s.mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		begin(w, r)
		if r.Method != method && (r.Method != http.MethodHead || method != get) {
			w.Header().Set("Allow", method)
			newFailure(http.StatusMethodNotAllowed, kb.BadSettings, problem.NoSuchRoute, "this route takes only "+method).write(w)
			return
		}
		serve(w, r)
	})
}

func begin(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if r.ContentLength != 0 {
		// Even if nobody reads the body, the server would wait for it for ever. A gateway's request has no deadline to set.
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(timeout))
	}
}

// admit checks the token and its role, before anything else of the request is looked at.
func (s *server) admit(ctx context.Context, r *http.Request, least role.Role) (call, error) {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if secret = strings.TrimSpace(secret); !strings.EqualFold(scheme, "Bearer") || !token.IsWellFormed(secret) {
		return call{}, errBadToken
	}
	c, err := s.Store(ctx)
	if err != nil {
		return call{}, errors.New(err.Error()) // no caller is to blame, whatever its kind
	}
	checked, err := s.tokens.Check(ctx, store.Behind(c), secret)
	switch {
	case err != nil:
		return call{}, err
	case checked == nil:
		return call{}, errBadToken
	case role.Named(checked.Role) < least:
		return call{}, newFailure(http.StatusForbidden, kb.Refused, problem.RoleTooLow,
			"this needs the role "+least.String()+", and the token's is "+checked.Role)
	}
	return call{server: s, token: checked, steward: steward.Steward{Catalog: c, Actor: "token " + checked.Name}}, nil
}

// checkQuery refuses what would otherwise be passed over without a word.
func checkQuery(raw string) error {
	query, err := url.ParseQuery(raw)
	if err != nil {
		return badRequest(http.StatusBadRequest, "the query cannot be read: percent-encode its values")
	}
	for name, values := range query {
		switch {
		case len(values) > 1:
			return badRequest(http.StatusBadRequest, "the query has "+text.Quote(name)+" twice")
		case !utf8.ValidString(values[0]) || strings.ContainsRune(values[0], 0):
			return badRequest(http.StatusBadRequest, "the query's "+text.Quote(name)+" is no text in UTF-8")
		}
	}
	return nil
}

// readBody refuses bytes that are not UTF-8, which a JSON decoder would silently replace.
func readBody(w http.ResponseWriter, r *http.Request) error {
	if r.ContentLength > mostBodyBytes {
		return errBodyTooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, mostBodyBytes))
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isTooLarge:
		return errBodyTooLarge
	case errors.Is(err, os.ErrDeadlineExceeded):
		return badRequest(http.StatusRequestTimeout, "the body took too long to arrive")
	case err != nil:
		return badRequest(http.StatusBadRequest, "the body was cut off")
	case !utf8.Valid(body):
		return badRequest(http.StatusBadRequest, "the body is not in UTF-8: encode it so before you send it")
	}
	r.Body = io.NopCloser(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))))
	return nil
}
