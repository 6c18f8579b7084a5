package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"dqs/shared/api"
	"dqs/shared/catalog"
	"dqs/shared/console"
	"dqs/shared/kb"
)

type serveCommand struct {
	Listen  string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen. A console with no sign-in must be on loopback. Port 0 takes a free one."`
	URL     string `placeholder:"URL" help:"The address that people open, if a proxy serves the console over HTTPS."`
	Config  string `placeholder:"PATH" help:"A YAML settings file, or a folder with one for each knowledge base, named after it."`
	Files   string `placeholder:"DIR" help:"Where uploads, downloads and rejected rows are kept (default: in your cache folder)."`
	APIOnly bool   `name:"api-only" help:"Serve only the HTTP API, on any address."`

	OIDC oidcFlags `embed:"" prefix:"oidc-" group:"Signing in with OpenID Connect"`
}

type oidcFlags struct {
	Issuer       string   `placeholder:"URL" help:"The provider. It must allow the redirect to /auth/callback."`
	ClientID     string   `placeholder:"ID" help:"The console's client id at the provider."`
	ClientSecret string   `env:"DQS_OIDC_CLIENT_SECRET" placeholder:"SECRET" help:"The client's secret. A public client has none."`
	Scope        []string `placeholder:"SCOPE" help:"A scope to ask for in addition to openid, email and profile; may be repeated."`
	GroupsClaim  string   `placeholder:"CLAIM" help:"The groups' claim in the ID token or UserInfo (default groups)."`
	Viewers      string   `placeholder:"GROUP" help:"The group that may read and download (default dqs-viewer)."`
	Editors      string   `placeholder:"GROUP" help:"The group that may also change the draft and run jobs (default dqs-editor)."`
	Publishers   string   `placeholder:"GROUP" help:"The group that may also publish, discard and roll back (default dqs-publisher)."`
}

func (f oidcFlags) provider() *console.Provider {
	if f.Issuer == "" {
		return nil
	}
	provider := &console.Provider{
		Issuer:      f.Issuer,
		ClientID:    f.ClientID,
		Scopes:      f.Scope,
		GroupsClaim: f.GroupsClaim,
		Viewers:     f.Viewers,
		Editors:     f.Editors,
		Publishers:  f.Publishers,
	}
	if f.ClientSecret != "" {
		provider.ClientSecret = func(context.Context) (string, error) { return f.ClientSecret, nil }
	}
	return provider
}

func (c *serveCommand) Run(ctx context.Context, a *app) error {
	if err := c.checkFlags(); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	defer func() { _ = listener.Close() }() // the server may have done it
	return a.withOwnStore(ctx, func(store *catalog.Catalog) error {
		address := cmp.Or(c.URL, "http://"+listener.Addr().String())
		forPrograms := api.New(api.Options{Store: opened(store), Log: serverLog()})
		if c.APIOnly {
			if err := announce(a, address, "The API is under /api/v1 there. Ctrl-C stops it."); err != nil {
				return err
			}
			return serve(ctx, listener, forPrograms)
		}
		forPeople, err := c.console(a, store, address)
		if err != nil {
			return err
		}
		defer forPeople.Close()
		const advice = "Open this address in a browser. Ctrl-C stops the console."
		if err := announce(a, forPeople.Entrance(), advice); err != nil {
			return err
		}
		return serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if api.Serves(r.URL.Path) {
				forPrograms.ServeHTTP(w, r)
			} else {
				forPeople.ServeHTTP(w, r)
			}
		}))
	})
}

func opened(store *catalog.Catalog) func(context.Context) (*catalog.Catalog, error) {
	return func(context.Context) (*catalog.Catalog, error) { return store, nil }
}

func serverLog() *slog.Logger { return slog.New(slog.NewTextHandler(os.Stderr, nil)) }

func (c *serveCommand) checkFlags() error {
	host, _, err := net.SplitHostPort(c.Listen)
	isLoopback := host == "localhost" || net.ParseIP(host).IsLoopback()
	switch {
	case err != nil:
		return usageError("--listen takes HOST:PORT, such as 127.0.0.1:8080")
	case c.APIOnly && c.Config+c.Files+c.OIDC.Issuer+c.OIDC.ClientID != "":
		return usageError("--config, --files and the --oidc flags are for the console, which --api-only does not serve")
	case c.APIOnly:
		if !isLoopback {
			warn("this is plain HTTP, in which tokens can be read on the way: put a proxy with HTTPS in front of it")
		}
	case c.OIDC.Issuer == "" && (!isLoopback || c.URL != "" || c.OIDC.ClientID != ""):
		return usageError(
			"without --oidc-issuer the console is for this machine alone: listen on 127.0.0.1, with no --url")
	case !isLoopback && c.URL == "":
		return usageError("beyond loopback the console needs --url, the https:// address of a proxy in front of it")
	}
	if _, err := os.Stat(c.Config); err != nil && c.Config != "" {
		return usageError(fmt.Sprintf("cannot read the settings: %v", err))
	}
	return nil
}

// withOwnStore makes a store if there is none, but adds no tables to someone else's SQLite file.
func (a *app) withOwnStore(ctx context.Context, work func(*catalog.Catalog) error) error {
	if isSQLite(a.location()) {
		if err := a.with(ctx, toRead, func(*catalog.Catalog) error { return nil }); err != nil {
			return err
		}
	}
	return a.with(ctx, toCreate, work)
}

func (c *serveCommand) console(a *app, store *catalog.Catalog, address string) (*console.Console, error) {
	folder, err := c.folder(a)
	if err != nil {
		return nil, err
	}
	files, err := console.Folder(folder)
	if err != nil {
		return nil, err
	}
	key := []byte(rand.Text() + rand.Text()) // so that no session outlives the process
	return console.New(console.Options{
		Store:  opened(store),
		Files:  files,
		Config: c.config,
		Log:    serverLog(),
		Access: console.Access{
			URL:      address,
			Key:      func(context.Context) ([]byte, error) { return key, nil },
			Token:    rand.Text(),
			User:     actor(),
			Provider: c.OIDC.provider(),
		},
	})
}

// folder is by default one for each store.
func (c *serveCommand) folder(a *app) (string, error) {
	if c.Files != "" {
		return c.Files, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: name a folder with --files", err)
	}
	store := hidePasswords(a.location())
	if !strings.Contains(store, "://") {
		store, err = filepath.Abs(store)
	}
	return filepath.Join(cache, "dqs", fmt.Sprintf("%.8x", sha256.Sum256([]byte(store)))), err
}

// config reads the settings anew each time, as the import function does.
func (c *serveCommand) config(_ context.Context, knowledgeBase string) (kb.Config, error) {
	entries, notAFolder := os.ReadDir(c.Config)
	if notAFolder != nil {
		config, err := readConfig(c.Config)
		if config.KnowledgeBase != "" && !kb.SameName(config.KnowledgeBase, knowledgeBase) {
			return kb.Config{}, nil
		}
		return config, err
	}
	var paths []string
	for _, entry := range entries {
		paths = append(paths, filepath.ToSlash(filepath.Join(c.Config, entry.Name())))
	}
	path, err := kb.ConfigAmong(paths, knowledgeBase)
	if err != nil {
		return kb.Config{}, err
	}
	return readConfig(path)
}

func announce(a *app, address, advice string) error {
	if a.JSON {
		return json.NewEncoder(os.Stdout).Encode(struct {
			URL string `json:"url"`
		}{address})
	}
	_, err := fmt.Println(address)
	fmt.Fprintln(os.Stderr, advice)
	return err
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // what is cut off is rolled back
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
