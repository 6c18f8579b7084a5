package contract

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"dqs/shared/catalog"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

func (w *world) write() catalog.Write { return catalog.Write{KnowledgeBase: w.kb, Actor: "tester"} }

// parseEdit takes "action|value|other", with ! or ? for a type, and + for an option.
func parseEdit(written string) catalog.Edit {
	parts := append(strings.Split(strings.TrimRight(written, "!?+"), "|"), "")
	option := strings.HasSuffix(written, "+")
	return catalog.Edit{
		Action: catalog.Action(parts[0]), Value: parts[1], Other: parts[2], WithSynonyms: option, DropOld: option && parts[0] == "rename",
		Type: kb.Type(strings.IndexByte("!?", written[len(written)-1]) + 1),
	}
}

func (w *world) tryEdit(written ...string) (kb.Result, error) {
	var edits []catalog.Edit
	for _, one := range written {
		edits = append(edits, parseEdit(one))
	}
	return w.Edit(w.ctx, w.write(), w.domain, edits...)
}

func (w *world) edit(written ...string) kb.Result {
	w.t.Helper()
	result, err := w.tryEdit(written...)
	w.check(err)
	return result
}

// pinned checks the published values, with * after each that is pinned.
func (w *world) pinned(want string) {
	w.t.Helper()
	var shown []string
	for _, v := range w.withPins(catalog.Published) {
		shown = append(shown, show([]kb.Value{v})+map[bool]string{true: "*"}[v.Pinned])
	}
	if got := strings.Join(shown, " "); got != want {
		w.t.Fatalf("the domain has %q, want %q", got, want)
	}
}

const fiveValues = h + "a,0,a1\nb,0,b1\nx,1,\n"

func TestEdits(t *testing.T) {
	eachStore(t, func(t *testing.T, store *world) {
		for edits, want := range map[string]string{
			"set|c":                 "a a1>a b b1>b c* x!",
			"set|A":                 "a* a1>a b b1>b x!",
			"set|a1?":               "a a1?* b b1>b x!",
			"set|x|B":               "a a1>a b b1>b x>b*",
			"set|c1|c":              "a a1>a b b1>b c* c1>c* x!",
			"remove|a1":             "a b b1>b x!",
			"remove|a+":             "b b1>b x!",
			"rename|a|c":            "a>c* a1>c* b b1>b c* x!",
			"rename|a|c+":           "a1>c* b b1>b c* x!",
			"rename|a|a1":           "a>a1* a1* b b1>b x!",
			"rename|a|A+":           "A* a1>A* b b1>b x!",
			"rename|a1|a2+":         "a a2>a* b b1>b x!",
			"merge|a|b":             "a>b* a1>b* b b1>b x!",
			"set|c unpin|c":         "a a1>a b b1>b c x!",
			"set|c1|c merge|c|a":    "a a1>a b b1>b c>a* c1>a* x!",
			"remove|a1 remove|a":    "b b1>b x!",
			"set|a!":                `!"a" must stay Correct…"a1"…merge`,
			"set|a|b":               `!merge it into "b"`,
			"set|c|a1":              `!"a1" is a synonym of "a"`,
			"set|c|x":               `!"x" is an Error value…Correct first`,
			"set|c|C":               "!itself",
			"set| ":                 "!blank",
			"remove|a":              "!--with-synonyms",
			"set|c remove|missing":  `!no value "missing"`,
			"rename|a|b":            `!"b" is already a Correct value: merge`,
			"merge|a|a1":            "!rename",
			"merge|a|missing":       `!no value "missing"`,
			"set|" + longerThanFive: "!max_length",
		} {
			w := store.in(t, strings.NewReplacer("|", "-").Replace(edits)+".")
			w.load(fiveValues, "rules: {max_length: 5}")
			result, err := w.tryEdit(strings.Fields(strings.Replace(edits, "| ", "|\u200b", 1))...)
			if message, fails := strings.CutPrefix(want, "!"); fails {
				w.refuses(err, "")
				w.says(w.is(result, kb.StateFailed).Error, strings.Split(message, "…")...)
				want = "a a1>a b b1>b x!"
			} else {
				w.check(err)
			}
			w.pinned(want)
		}
	})
}

const longerThanFive = "abcdef"

func TestAnEditOfANumberFindsItsStoredSpelling(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		w.load("Value\n1.2340\n", "data_type: decimal")
		w.edit("set|2,50", "set|one|1.234", "rename|2.500E0|3")
		w.pinned("1.234 2.5>3* 3* one>1.234*")
		_, err := w.tryEdit("set|1,234")
		w.refuses(err, "two ways")
	})
}

func TestAnEditIsReviewedAsAnImportIs(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(fiveValues, "")
		unreviewed := w.write()
		unreviewed.Publish = kb.Never
		held, err := w.Edit(w.ctx, unreviewed, w.domain, parseEdit("set|c"))
		w.check(err)
		w.is(held, kb.StateHeld)
		w.is(w.load(h+"c,0,\n", ""), kb.StatePending) // which does not state the pin
		w.says(w.edit("set|d").Publication.Reason, held.ImportID)
		w.is(w.edit("set|c"), kb.StatePublished)

		stale := catalog.Edit{Action: catalog.Remove, Value: "c", Seen: &kb.Value{Text: "c"}}
		if _, err := w.Edit(w.ctx, w.write(), w.domain, stale); kb.AsProblem(err) == nil || kb.AsProblem(err).Code != kb.Conflict {
			t.Errorf("an edit of what has changed since: %v", err)
		}
	})
}

func TestReplaceLeavesPinsAlone(t *testing.T) {
	const replace = "mode: replace; allow_shrink: true"
	eachStore(t, func(t *testing.T, store *world) {
		for _, c := range []struct {
			edit, file, settings, want string
			kept                       int
		}{
			{"set|a2|a", "b,0,\n", "", "a a2>a* b", 2},
			{"set|a2|a", "b,0,a\n", "", "a a2>a* b", 2},
			{"set|a1!", "a,0,a1\n", "", "a a1!*", 1},
			{"rename|a|c", "a,0,a1\na,0,a2\n", "", "a>c* a1>c* a2>c c*", 4},
			{"merge|a|b", "a,0,a2\nb,0,\n", "", "a>b* a1>b* a2>b b", 3},
			{"set|x?", "x,0,x1\nb,0,\n", "", "b x?*", 2},
			{"remove|x", "x,1,\n", "", "x!", 0},
			{"rename|a|c", "a,0,a1\n", "; ignore_pins: true", "a a1>a", 0},
			{"set|c", "a,0,a1\nd,0,d1\n", "; pin: true", "a a1>a* c* d* d1>d*", 1},
		} {
			w := store.in(t, fmt.Sprintf("%x", c.edit+c.file+c.settings))
			w.load(fiveValues, "")
			w.edit(c.edit)
			rehearsed := w.load(h+c.file, replace+c.settings+"; dry_run: true")
			result := w.load(h+c.file, replace+c.settings)
			if w.pinned(c.want); result.Values.Kept != c.kept || len(rehearsed.Preview.Kept) != c.kept {
				t.Errorf("%+v: %+v, after %+v", c, result.Values, rehearsed.Preview)
			}
			if again := w.load(h+c.file, replace+c.settings); again.State != kb.StateUnchanged || again.Rows.Applied > 0 {
				t.Errorf("%+v, again: %+v", c, again)
			}
		}
	})
}

func TestThirtyNightlyReplacesUndoNoEdit(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		random := rand.New(rand.NewPCG(1, 2))
		name := func() string { return fmt.Sprint("v", random.IntN(40)) }
		edited := map[string]kb.Value{} // as the edits left them
		for night := range 30 {
			master, leader := h, ""
			for _, i := range random.Perm(40)[:25] {
				if value := fmt.Sprint("v", i); leader == "" || random.IntN(2) == 0 {
					master, leader = master+value+",0,\n", value
				} else {
					master += leader + ",0," + value + "\n"
				}
			}
			if result := w.load(master, "mode: replace; allow_shrink: true"); result.Outcome != kb.Clean {
				t.Fatalf("night %d: %+v", night, result)
			}
			now := map[string]kb.Value{}
			for _, v := range w.withPins(catalog.Published) {
				now[v.Text] = v
			}
			for _, v := range edited {
				if now[v.Text] != v || now[v.CorrectTo].Type != kb.Correct {
					t.Fatalf("night %d: %+v is now %+v", night, v, now[v.Text])
				}
			}
			for range 2 {
				edit := fmt.Sprintf([]string{"set|%s|%s", "set|%s?%.0s", "rename|%s|new %s", "merge|%s|%s", "remove|%s+%.0s"}[random.IntN(5)], name(), name())
				rehearsal := w.write()
				rehearsal.DryRun = true
				if result, err := w.Edit(w.ctx, rehearsal, w.domain, parseEdit(edit)); err == nil {
					w.edit(edit)
					for _, change := range result.Preview.Changes {
						if change.After == nil {
							delete(edited, change.Before.Text)
						} else {
							edited[change.After.Text] = *change.After
						}
					}
				}
			}
		}
		if len(edited) < 15 {
			t.Errorf("only %d values were edited", len(edited))
		}
	})
}

func TestFindingValues(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		w.load(h+"New York,0,NYC\nnew,1,\n\"new\nline\",2,\nNewark,0,\nnev😀,0,\nnex,0,\nÉze,0,\n50%,0,\n😀a,0,\n", "")
		w.edit("set|Newport")
		for _, c := range []struct {
			filter catalog.ValueFilter
			want   int
		}{
			{catalog.ValueFilter{}, 11},
			{catalog.ValueFilter{Text: "NEW"}, 5},
			{catalog.ValueFilter{Text: "new y"}, 1},
			{catalog.ValueFilter{Text: "é"}, 1},
			{catalog.ValueFilter{Text: "😀"}, 1},
			{catalog.ValueFilter{Text: "%"}, 0},
			{catalog.ValueFilter{Text: "%", Anywhere: true}, 1},
			{catalog.ValueFilter{Text: "OR", Anywhere: true}, 2},
			{catalog.ValueFilter{Text: "n", Type: new(kb.Invalid)}, 2},
			{catalog.ValueFilter{Synonyms: true}, 1},
			{catalog.ValueFilter{Pinned: true}, 1},
		} {
			found := map[string]bool{}
			c.filter.Limit = 2
			for more := true; more; more = c.filter.After != "" {
				page, err := w.FindValues(w.ctx, w.place(catalog.Published), c.filter)
				w.check(err)
				for _, v := range page.Values {
					found[v.Text] = true
				}
				c.filter.After = page.Next
			}
			if len(found) != c.want {
				t.Errorf("%+v: %v", c.filter, found)
			}
		}
		w.edit("merge|New York|Newark")
		for revision, want := range map[catalog.Revision]string{1: "", catalog.Published: "New York>Newark NYC>Newark"} {
			if _, synonyms, err := w.ShowValue(w.ctx, w.place(revision), "NEWARK"); err != nil || show(synonyms) != want {
				t.Errorf("at %d: %v, %v", revision, synonyms, err)
			}
		}
	})
}

// inView checks the names and the sizes that the SQL view shows.
func (w *world) inView(want string) {
	w.t.Helper()
	rows, err := w.db.Query(testkit.SQL(w.location, "SELECT domain, COUNT(*) FROM dqs.published_values GROUP BY domain ORDER BY domain"))
	w.check(err)
	var got []string
	for rows.Next() {
		var name, size string
		w.check(rows.Scan(&name, &size))
		got = append(got, name+":"+size)
	}
	if strings.Join(got, " ") != want {
		w.t.Fatalf("the view has %v, want %q", got, want)
	}
}

func (w *world) loadListed(content string) kb.Result {
	request := w.request("file.csv", content, "")
	request.Settings = kb.Config{Domains: map[string]kb.Settings{w.domain: {}}}.For(w.domain)
	return w.run(request)
}

func TestRenamingAndDroppingADomain(t *testing.T) {
	eachStore(t, func(_ *testing.T, w *world) {
		unreviewed := w.write()
		unreviewed.Publish = kb.Never
		w.load(fiveValues, "")
		renamed, err := w.RenameDomain(w.ctx, unreviewed, "city", "Town")
		w.check(err)
		w.inView("City:5")
		w.says(w.is(w.loadListed(h+"c,0,\n"), kb.StateFailed).Error, `renamed to "Town"`)

		w.load(h+"c,0,\n", "") // sets create
		_, err = w.Discard(w.ctx, w.kb, renamed.ImportID, "tester")
		w.refuses(err, "two domains would then be called")
		w.publish()
		w.inView("City:1 Town:5")
		w.holds(1, "a a1>a b b1>b x!")
		w.holds(2, "c")

		_, err = w.RenameDomain(w.ctx, w.write(), "Town", "CITY")
		w.refuses(err, "already a domain")
		_, err = w.DropDomain(w.ctx, unreviewed, "City")
		w.check(err)
		w.discard("")
		w.holds(catalog.Draft, "c")
		_, err = w.DropDomain(w.ctx, w.write(), "City")
		w.check(err)
		w.inView("Town:5")
		w.says(w.is(w.loadListed(h+"c,0,\n"), kb.StateFailed).Error, "was dropped")
		w.is(w.load("Value\n7\n", "data_type: integer"), kb.StatePublished)

		for version, want := range map[int]string{1: "City:5", 2: "City:1 Town:5", 3: "Town:5"} {
			_, err = w.Rollback(w.ctx, w.kb, version, "tester")
			w.check(err)
			w.inView(want)
			if domains := w.status().Domains; len(domains) != strings.Count(want, ":") {
				w.t.Fatalf("as of version %d: %+v", version, domains)
			}
		}
	})
}

func TestADefinitionOfSeveralDomainsIsOneChange(t *testing.T) {
	eachStore(t, func(t *testing.T, w *world) {
		define := func(write catalog.Write, yaml string) (kb.Result, error) {
			config, err := kb.ParseConfig("test", []byte(yaml))
			w.check(err)
			return w.Define(w.ctx, write, "test", config)
		}
		bare, err := define(w.write(), "domains: {Size: {data_type: decimal}, City: {}}")
		w.check(err)
		w.is(bare, kb.StateUnchanged)
		w.load(fiveValues, "")

		_, err = define(w.write(), "domains: {Added: {}, City: {data_type: date}}")
		w.refuses(err, `"City": the data_type`)
		unreviewed := w.write()
		unreviewed.Publish = kb.Never
		held, err := define(unreviewed, "rules: {max_length: 9}\ndomains: {Size: {}, City: {}}")
		w.check(err)
		w.stands("held held")
		if dropped := w.discard(held.ImportID); len(dropped) != 2 || len(w.status().Domains) != 2 || w.status().Domains[1].DataType != kb.Decimal {
			t.Errorf("%+v, and then %+v", dropped, w.status())
		}
	})
}
