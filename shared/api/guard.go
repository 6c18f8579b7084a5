package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"golang.org/x/sync/semaphore"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/role"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/store"
	"dqs/shared/internal/token"
	"dqs/shared/kb"
)

// timeout ends a request well before a gateway would, which waits 30 seconds.
const timeout = 20 * time.Second

// turns limit how much work runs at once, and so the memory and the connections in use. Other requests wait. Writes
// have their own limit, since they may wait for an import. So does cleansing against the draft, which loads its own
// copy of the domains.
type turns struct{ reading, writing, byDraft *semaphore.Weighted }

func newTurns() turns {
	return turns{
		reading: semaphore.NewWeighted(32), writing: semaphore.NewWeighted(4), byDraft: semaphore.NewWeighted(2),
	}
}

// inTurn waits for a free turn, and then runs work.
func inTurn(ctx context.Context, turn *semaphore.Weighted, work func() error) error {
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	defer turn.Release(1)
	return work()
}

// call is a request that was let in.
type call struct {
	context.Context
	*server
	token   *token.Checked
	steward steward.Steward
}

type callKey struct{}

// callOf returns the request's call. For a route that needs no token, the call has only its context.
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
		if err := g.serve(w, r.WithContext(ctx), operation, next); err != nil {
			g.failureOf(ctx, operation.Path, err).write(w)
		}
	})
}

// serve returns an error only if it has written nothing.
func (g guarded) serve(
	w http.ResponseWriter, r *http.Request, operation *huma.Operation, next func(huma.Context),
) error {
	ctx, least, turn := r.Context(), leastRole(operation), g.turns.reading
	var c call
	err := inTurn(ctx, turn, func() (err error) {
		c, err = g.admit(ctx, r, least)
		return err
	})
	if err := cmp.Or(err, checkQuery(r.URL.RawQuery)); err != nil {
		return err
	}
	if r.Method == post {
		if err := readBody(w, r); err != nil {
			return err
		}
	}
	if least > role.Viewer {
		turn = g.turns.writing
	}
	return inTurn(ctx, turn, func() error {
		next(humago.NewContext(operation, r.WithContext(context.WithValue(ctx, callKey{}, c)), w))
		return nil
	})
}

func (g guarded) ServeHTTP(w http.ResponseWriter, r *http.Request) { g.mux.ServeHTTP(w, r) }

func (s *server) handle(method, path string, serve http.HandlerFunc) {
	s.mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
		begin(w, r)
		if r.Method != method && (r.Method != http.MethodHead || method != get) {
			w.Header().Set("Allow", method)
			newFailure(http.StatusMethodNotAllowed, kb.BadSettings, problem.NoSuchRoute,
				"this route takes only "+method).write(w)
			return
		}
		serve(w, r)
	})
}

func begin(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// A caller that does not read its answer must not keep it in memory for ever.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(2 * timeout))
	if r.ContentLength != 0 {
		// Even if nobody reads the body, the server would wait for it for ever.
		// A gateway's request has no deadline to set.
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
