package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"dqs/shared/api"
	"dqs/shared/catalog"
	"dqs/shared/kb"
)

type tokenCommands struct {
	Create createTokenCommand `cmd:"" help:"Make a token for the HTTP API, and show it this once."`
	List   listTokensCommand  `cmd:"" help:"List the tokens, without their secrets."`
	Revoke revokeTokenCommand `cmd:"" help:"Delete a token. Every server refuses it within five seconds."`
}

type createTokenCommand struct {
	Name     string   `arg:"" help:"A name for whoever uses it. The history shows this name."`
	Role     string   `required:"" enum:"viewer,editor,publisher" placeholder:"ROLE" help:"A viewer reads and cleanses, an editor also changes the draft, and a publisher also publishes it."`
	KB       []string `name:"kb" sep:"none" help:"Only this knowledge base; may be repeated (default: all)."`
	Entities []string `sep:"none" placeholder:"NAME" help:"Let it read this entity set; may be repeated (default: none)."`
	Days     *int     `placeholder:"N" help:"It expires after this many days (default: never)."`
}

func (c *createTokenCommand) Run(ctx context.Context, a *app) error {
	const mostDays = 36_500
	wanted := api.Token{
		Name: c.Name, Role: c.Role, Scope: api.Scope{KnowledgeBases: c.KB, Entities: c.Entities}, By: actor(),
	}
	if c.Days != nil {
		if *c.Days < 1 || *c.Days > mostDays {
			return usageError("--days takes a number from 1 to 36500")
		}
		wanted.ExpiresAt = new(time.Now().UTC().AddDate(0, 0, *c.Days).Truncate(time.Second))
	}
	return a.reportProblem(a.withOwnStore(ctx, func(store *catalog.Catalog) (err error) {
		var created struct {
			api.Token
			Secret string `json:"token"`
		}
		if created.Token, created.Secret, err = api.CreateToken(ctx, store, wanted); err != nil {
			return err
		}
		for _, name := range created.KnowledgeBases {
			if _, err := store.Status(ctx, name); kb.AsProblem(err) != nil {
				warn(fmt.Sprintf("there is no knowledge base %q yet", name))
			}
		}
		fmt.Fprintln(os.Stderr, "Keep this token as you would a password. It cannot be shown again.")
		return report(a, created, func(p page) { p.line("%s", created.Secret) })
	}))
}

type listTokensCommand struct{}

func (listTokensCommand) Run(ctx context.Context, a *app) error {
	return a.with(ctx, toRead, func(store *catalog.Catalog) (err error) {
		var all struct {
			Tokens []api.Token `json:"tokens"`
		}
		if all.Tokens, err = api.Tokens(ctx, store); err != nil {
			return err
		}
		return report(a, all, func(p page) { p.tokens(all.Tokens) })
	})
}

func (p page) tokens(all []api.Token) {
	if len(all) == 0 {
		p.line("There is no token. dqs token create makes one.")
		return
	}
	p.table(func(t page) {
		t.line("NAME\tROLE\tKNOWLEDGE BASES\tENTITY SETS\tEXPIRES\tBY\tAT")
		for _, k := range all {
			expires := "never"
			if k.ExpiresAt != nil {
				expires = when(*k.ExpiresAt)
			}
			t.line("%s\t%s\t%s\t%s\t%s\t%s\t%s", k.Name, k.Role, cmp.Or(strings.Join(k.KnowledgeBases, ", "), "all"),
				cmp.Or(strings.Join(k.Entities, ", "), "none"), expires, k.By, when(k.At))
		}
	})
}

type revokeTokenCommand struct {
	Name string `arg:"" help:"The token's name."`
}

func (c *revokeTokenCommand) Run(ctx context.Context, a *app) error {
	return a.reportProblem(a.with(ctx, toChange, func(store *catalog.Catalog) error {
		name, err := api.RevokeToken(ctx, store, c.Name)
		if err != nil {
			return err
		}
		revoked := struct {
			Name    string `json:"name"`
			Revoked bool   `json:"revoked"`
		}{name, true}
		return report(a, revoked, func(p page) { p.line("Revoked the token %s.", name) })
	}))
}
