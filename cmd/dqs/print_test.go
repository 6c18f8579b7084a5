package main

import (
	"errors"
	"strings"
	"testing"

	"dqs/shared/kb"
)

func TestALineMakesEveryKindOfArgumentInert(t *testing.T) {
	const active, escaped = "a\x1b[2J\u009b\u202e\t\nb", `a\x1b[2J\u009b\u202e\t\nb`
	for kind, write := range map[string]func(page){
		"string":       func(p page) { p.line("%s", active) },
		"quoted":       func(p page) { p.line("%q", active) },
		"named string": func(p page) { p.line("%s", kb.Column(active)) },
		"Stringer":     func(p page) { p.line("%s", kb.MatchingRule{Name: active}) },
		"error":        func(p page) { p.line("%v", errors.New(active)) },
		"bytes":        func(p page) { p.line("%s", []byte(active)) },
		"list":         func(p page) { p.line("%v", []string{active}) },
		"map":          func(p page) { p.line("%v", map[string]int{active: 1}) },
		"struct":       func(p page) { p.line("%+v", &kb.Rules{Pattern: active}) },
	} {
		var out strings.Builder
		if write(page{&out}); !strings.Contains(out.String(), escaped) {
			t.Errorf("%s: got %q", kind, out.String())
		}
	}
}

func TestALineKeepsOrdinaryTextAndItsFormat(t *testing.T) {
	var out strings.Builder
	page{&out}.line("%s\t%q|%7s|%+6.1f|%03d|%s", `Köln\東京`, `27"`, "equal", 2.26, 7, kb.Decimal)
	if want := "Köln\\東京\t\"27\\\"\"|  equal|  +2.3|007|decimal\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
