package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/cleanse"
	"dqs/shared/kb"
)

// readings returns the ways to split COLUMN=DOMAIN, the shortest domain first.
// No domain's name has a backslash, so \= can only be a = of that name.
func readings(pair string) (ways []cleanse.Mapping) {
	for at := len(pair) - 2; at > 0; at-- {
		if pair[at] == '=' && pair[at-1] != '\\' {
			ways = append(ways, cleanse.Mapping{Column: pair[:at], Domain: unescaped(pair[at+1:])})
		}
	}
	return ways
}

func unescaped(name string) string { return strings.ReplaceAll(name, `\=`, "=") }

func checkMap(pairs []string) error {
	for _, pair := range pairs {
		if len(readings(pair)) == 0 {
			return usageError(fmt.Sprintf("--map takes COLUMN=DOMAIN, not %q", pair))
		}
	}
	return nil
}

// mappings splits each pair where that leaves the name of a domain.
func mappings(
	ctx context.Context, store *catalog.Catalog, knowledgeBase string, pairs []string,
) ([]cleanse.Mapping, error) {
	var chosen []cleanse.Mapping
	for _, pair := range pairs {
		ways := readings(pair)
		at := 0
		if len(ways) > 1 {
			status, err := store.Status(ctx, knowledgeBase)
			if err != nil {
				return nil, err
			}
			at = max(0, slices.IndexFunc(ways, func(way cleanse.Mapping) bool { return hasDomain(status, way.Domain) }))
		}
		chosen = append(chosen, ways[at])
	}
	return chosen, nil
}

func hasDomain(all []catalog.Status, name string) bool {
	name, _, _ = strings.Cut(name, "/")
	isNamed := func(d catalog.DomainStatus) bool { return kb.SameName(d.Name, name) }
	return slices.ContainsFunc(all, func(s catalog.Status) bool { return slices.ContainsFunc(s.Domains, isNamed) })
}
