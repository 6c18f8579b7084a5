// Package api is the HTTP API. It is one http.Handler, for dqs serve and for AWS alike.
// Each route reads its request, calls a use case, and returns the result.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/internal/matching/entityset"
	"dqs/shared/internal/token"
)

// Options are an API's parts.
type Options struct {
	Store func(context.Context) (*catalog.Catalog, error) // always the same one
	Log   *slog.Logger                                    // nil for none

	// MostLoadedRecords, if set, is the size of the largest entity set that a request may load.
	// Finding a record has to load the whole set.
	MostLoadedRecords int
}

const (
	root       = "/api/v1"
	healthPath = "/healthz"
)

// Serves reports whether a path is the API's, and so not the console's.
func Serves(path string) bool { return path == healthPath || strings.HasPrefix(path, "/api/") }

type server struct {
	Options
	mux         *http.ServeMux
	description huma.API

	turns    turns
	tokens   token.Checker
	versions cleanse.Cache
	sets     entityset.Cache
}

// New returns the handler.
func New(options Options) http.Handler {
	s := newServer(options)
	s.serveDescription()
	return s.mux
}

func newServer(options Options) *server {
	s := &server{Options: options, mux: http.NewServeMux(), turns: newTurns()}
	s.Log = cmp.Or(s.Log, slog.New(slog.DiscardHandler))
	s.description = newDescription(s)
	s.addRoutes()
	s.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		begin(w, r)
		errNoSuchRoute.write(w)
	})
	return s
}
