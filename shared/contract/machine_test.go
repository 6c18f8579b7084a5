package contract

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"dqs/shared/catalog"
	"dqs/shared/kb"
	"dqs/shared/testkit"
)

var (
	modelDomains = []string{"A", "B"}
	modelValue   = rapid.SampledFrom(strings.Fields("a b c d e f A B =g é É 😀 h,\"i"))
)

// machine drives a store and the model side by side, under an auditor's eyes.
type machine struct {
	w        *world
	auditor  *auditor
	created  map[string]bool
	draft    map[string]state
	waiting  []modelImport
	versions []map[string]state
	files    []modelFile
	folder   string // for dumps
}

// Pass -rapid.seed and -rapid.checks to look further.
func TestRandomHistoriesKeepThePromiseAndAgreeWithAPlainModel(t *testing.T) {
	seeds := []string{"1", "20000", "300000", "4000000"}
	chosen := flag.Lookup("rapid.seed").Value.String()
	if chosen != "0" {
		seeds = []string{chosen}
	}
	eachStore(t, func(t *testing.T, store *world) {
		if chosen == "0" {
			checks := "60"
			if testkit.IsServer(store.location) {
				checks = "6"
			}
			store.check(flag.Set("rapid.checks", checks))
		}
		store.check(flag.Set("rapid.nofailfile", "true"))
		runs, folder := 0, t.TempDir()
		for _, seed := range seeds {
			store.check(flag.Set("rapid.seed", seed))
			rapid.Check(t, func(t *rapid.T) {
				runs++
				runHistory(t, store.in(t, fmt.Sprint("kb", runs)), folder)
			})
		}
		store.check(flag.Set("rapid.seed", chosen))
	})
}

func runHistory(t *rapid.T, w *world, folder string) {
	m := &machine{folder: folder, w: w, auditor: &auditor{w: w}, draft: map[string]state{}, created: map[string]bool{}}
	if rapid.Bool().Draw(t, "large") { // so that small files go through the index, not a scan
		file := modelFile{domain: "A", name: "large.csv", mode: kb.Add, onError: kb.Fail, policy: kb.NoErrors}
		for i := range 80 {
			file.rows = append(file.rows, modelRow{value: fmt.Sprint("z", i)})
		}
		m.load(t, file)
	}
	t.Repeat(map[string]func(*rapid.T){
		"":             m.invariants,
		"import":       m.randomImport,
		"import more":  m.randomImport,
		"repeat":       m.repeatImport,
		"repeat again": m.repeatImport,
		"mend":         m.mendRejects,
		"nibble":       m.nibble,
		"restate":      m.restate,
		"edit":         m.edit,
		"edit more":    m.edit,
		"define":       m.define,
		"load":         m.loadDump,
		"publish":      m.publishTask,
		"discard":      m.discard,
		"rollback":     m.rollback,
	})
	m.everyVersionRoundTrips(t)
}

var (
	modelMode   = rapid.SampledFrom([]kb.Mode{kb.Update, kb.Add, kb.Remove, kb.Replace})
	modelPolicy = rapid.SampledFrom([]kb.Policy{kb.NoErrors, kb.Never, kb.NoErrors, kb.Never, kb.Always})
	modelRows   = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) modelRow {
		return modelRow{
			value:    modelValue.Draw(t, "value"),
			kind:     rapid.SampledFrom([]kb.Type{0, 0, 0, 1, 2, 9}).Draw(t, "type"),
			synonyms: rapid.SliceOfN(modelValue, 0, 2).Draw(t, "synonyms"),
		}
	}), 0, 5)
)

func randomFile(t *rapid.T) modelFile {
	return modelFile{
		domain:     rapid.SampledFrom(modelDomains).Draw(t, "domain"),
		name:       "file.csv",
		rows:       modelRows.Draw(t, "rows"),
		mode:       modelMode.Draw(t, "mode"),
		onError:    rapid.SampledFrom([]kb.OnError{kb.Redirect, kb.Ignore, kb.Fail}).Draw(t, "on_error"),
		policy:     modelPolicy.Draw(t, "publish"),
		maxLength:  rapid.SampledFrom([]*int{nil, nil, nil, nil, new(0), new(8), new(9)}).Draw(t, "max_length"),
		shrink:     rapid.Bool().Draw(t, "allow_shrink"),
		dry:        rapid.IntRange(0, 5).Draw(t, "dry") == 5,
		pin:        rapid.IntRange(0, 4).Draw(t, "pin") == 4,
		ignorePins: rapid.IntRange(0, 4).Draw(t, "ignore_pins") == 4,
	}
}

func (m *machine) randomImport(t *rapid.T) {
	file := randomFile(t)
	m.files = append(m.files, file)
	m.load(t, file)
}

// repeatImport brings a recent file again: as it was, or with another policy or mode.
func (m *machine) repeatImport(t *rapid.T) {
	if len(m.files) == 0 {
		t.Skip()
	}
	file := m.files[len(m.files)-1-rapid.IntRange(0, min(len(m.files)-1, 3)).Draw(t, "back")]
	switch rapid.IntRange(0, 2).Draw(t, "varied") {
	case 1:
		file.policy = modelPolicy.Draw(t, "publish")
	case 2:
		file.mode = modelMode.Draw(t, "mode")
	}
	m.load(t, file)
}

// nibble holds two removals, each of at most half of what is left, and then brings a list of the rest.
func (m *machine) nibble(t *rapid.T) {
	domain := rapid.SampledFrom(modelDomains).Draw(t, "domain")
	for range 2 {
		file := modelFile{domain: domain, name: "fewer.csv", mode: kb.Remove, onError: kb.Ignore, policy: kb.Never}
		values := m.draft[domain].values.list()
		for _, v := range values[:len(values)/2] {
			file.rows = append(file.rows, modelRow{value: v.Text})
		}
		m.load(t, file)
	}
	m.load(t, m.listOfDraft(domain, kb.Replace, strings.Clone))
}

// restate brings a list of what the draft has, perhaps in other letters.
func (m *machine) restate(t *rapid.T) {
	spell := rapid.SampledFrom([]func(string) string{strings.Clone, strings.ToUpper, strings.ToLower}).Draw(t, "case")
	m.load(t, m.listOfDraft(rapid.SampledFrom(modelDomains).Draw(t, "domain"), rapid.SampledFrom([]kb.Mode{kb.Add, kb.Replace}).Draw(t, "mode"), spell))
}

func (m *machine) listOfDraft(domain string, mode kb.Mode, spell func(string) string) modelFile {
	file := modelFile{domain: domain, name: "all.csv", mode: mode, onError: kb.Fail, policy: kb.NoErrors}
	for _, v := range m.draft[domain].values.list() {
		row := modelRow{value: spell(v.Text), kind: v.Type}
		if v.CorrectTo != "" {
			row = modelRow{value: spell(v.CorrectTo), synonyms: []string{spell(v.Text)}}
		}
		file.rows = append(file.rows, row)
	}
	return file
}

func (m *machine) mendRejects(t *rapid.T) {
	if len(m.waiting) == 0 {
		t.Skip()
	}
	named := rapid.SampledFrom(m.waiting).Draw(t, "named")
	file := randomFile(t)
	file.name = "fixed " + named.id + ".csv"
	file.mode = cmp.Or(m.auditor.find(named.id).file.mode, kb.Add)
	m.load(t, file)
}

func (f modelFile) text() string {
	content := "Value,Type,Synonym,Synonym\n"
	for _, row := range f.rows {
		for _, cell := range append([]string{row.value, fmt.Sprint(int(row.kind))}, row.synonyms...) {
			content += `"` + strings.ReplaceAll(cell, `"`, `""`) + `",`
		}
		content += "\n"
	}
	return content
}

func (f modelFile) settings() string {
	settings := fmt.Sprintf("mode: %s; on_error: %s; publish: %s; allow_shrink: %v; dry_run: %v", f.mode, f.onError, f.policy, f.shrink, f.dry)
	settings += fmt.Sprintf("; pin: %v; ignore_pins: %v", f.pin, f.ignorePins)
	if f.maxLength != nil {
		settings += fmt.Sprintf("; rules: {max_length: %d}", *f.maxLength)
	}
	return settings
}

func (m *machine) load(t *rapid.T, file modelFile) {
	m.w.domain = file.domain
	result := m.auditor.load(file)

	before := m.draft[file.domain]
	values, rejected, stated := apply(before.values, file.rows, file.mode)
	withPins(before.values, values, stated, file, rejected)
	after := state{values: values, maxLength: *cmp.Or(file.maxLength, &before.maxLength)}
	removed, published := before.values.lostIn(values, before.values), m.published(file.domain).values
	outcome := kb.Clean
	if len(rejected) > 0 {
		outcome = kb.Errors
	}
	replacing := file.mode == kb.Replace
	guarded := replacing && !file.shrink
	shrinks := 2*removed > len(before.values) || removed > 0 && 2*published.lostIn(values, published) > len(published)
	if len(rejected) > 0 && (file.onError == kb.Fail || replacing) || guarded && shrinks {
		outcome = kb.Failed
	}
	if result.Outcome != outcome || result.Rows.Rejected != len(rejected) || result.Rows.Read != len(file.rows) {
		t.Fatalf("want %s, rejecting %v: %+v\n%s", outcome, rejected, result, m.w.rejects)
	}
	if outcome == kb.Failed || file.dry {
		return
	}
	if result.Values.Removed != removed || result.Values.Added != len(values)-len(before.values)+removed || result.DefinitionChanged != (before.maxLength != after.maxLength) {
		t.Fatalf("%+v from %v to %v", result, before, after)
	}
	m.created[file.domain], m.draft[file.domain] = true, after
	releases := file.policy == kb.Always || file.policy == kb.NoErrors && outcome == kb.Clean
	entry := modelImport{id: result.ImportID, domain: file.domain, before: before, after: after}
	if entry.held = entry.changed() && !releases; entry.changed() || len(m.waiting) > 0 {
		m.waiting = append(m.waiting, entry)
	}
	mayMend := releases && outcome == kb.Clean && (!guarded || 2*published.lostIn(values, published) <= len(published))
	for i, held := range m.waiting {
		mended := mayMend && held.mendedBy(file, values, stated)
		if held.held && held.domain == file.domain && (mended || held.erased(after, m.published(file.domain))) {
			m.waiting[i].held, m.waiting[i].liftedBy = false, result.ImportID
		}
	}
	if releases && (file.policy == kb.Always || !slices.ContainsFunc(m.waiting, func(i modelImport) bool { return i.held })) {
		m.publish()
	}
}

func (m *machine) published(domain string) state {
	if len(m.versions) == 0 {
		return state{}
	}
	return m.versions[len(m.versions)-1][domain]
}

func (m *machine) publish() {
	if len(m.waiting) > 0 {
		m.versions, m.waiting = append(m.versions, maps.Clone(m.draft)), nil
	}
}

func (m *machine) publishTask(t *rapid.T) {
	if _, err := m.w.Publish(m.w.ctx, m.w.kb, "tester", true); (err == nil) != (len(m.waiting) > 0) {
		t.Fatalf("publish: %v", err)
	}
	m.auditor.releasedByHand()
	m.publish()
}

func (m *machine) discard(t *rapid.T) {
	if len(m.waiting) == 0 {
		return
	}
	at := rapid.IntRange(-1, len(m.waiting)-1).Draw(t, "which")
	doomed, id := slices.Clone(m.waiting), ""
	if at >= 0 {
		doomed, id = doomed[at:at+1], doomed[at].id
	}
	refused := at >= 0 && slices.ContainsFunc(m.waiting[at+1:], func(i modelImport) bool { return i.domain == doomed[0].domain })
	if _, err := m.w.Discard(m.w.ctx, m.w.kb, id, "tester"); (err != nil) != refused {
		t.Fatalf("discard: %v", err)
	} else if refused {
		return
	}
	for _, entry := range slices.Backward(doomed) {
		m.auditor.find(entry.id).discarded = true
		m.draft[entry.domain] = entry.before
		m.waiting = slices.DeleteFunc(m.waiting, func(i modelImport) bool { return i.id == entry.id })
		for i := range m.waiting {
			m.waiting[i].held = m.waiting[i].held || m.waiting[i].liftedBy == entry.id
		}
	}
	if !slices.ContainsFunc(m.waiting, modelImport.changed) {
		m.waiting = nil
	}
}

func (m *machine) rollback(t *rapid.T) {
	to := rapid.IntRange(1, len(m.versions)+1).Draw(t, "to")
	refused := to > len(m.versions) || len(m.waiting) > 0
	if _, err := m.w.Rollback(m.w.ctx, m.w.kb, to, "tester"); (err != nil) != refused {
		t.Fatalf("rollback: %v", err)
	}
	if !refused && slices.ContainsFunc(modelDomains, func(d string) bool { return !m.draft[d].equal(m.versions[to-1][d]) }) {
		m.auditor.releasedByHand()
		m.draft = maps.Clone(m.versions[to-1])
		m.versions = append(m.versions, m.versions[to-1])
	}
}

func (m *machine) invariants(t *rapid.T) {
	status, err := m.w.Status(m.w.ctx, m.w.kb)
	if (err == nil) != (len(m.created) > 0) {
		t.Fatalf("status: %v", err)
	} else if err != nil {
		return
	}
	m.auditor.checkReasons(status[0])
	sameImports := slices.EqualFunc(status[0].Draft, m.waiting, func(got catalog.Import, want modelImport) bool {
		return got.ImportID == want.id && (got.State == kb.StateHeld) == want.held
	})
	if status[0].Version != len(m.versions) || !sameImports || len(status[0].Domains) != len(m.created) {
		t.Fatalf("got %+v, want version %d and %+v", status[0], len(m.versions), m.waiting)
	}
	for _, d := range status[0].Domains {
		m.w.domain = d.Name
		values := m.w.withPins(catalog.Draft)
		if !slices.Equal(values, m.draft[d.Name].values.list()) || d.DraftValues != len(values) || d.Rules.MaxLength != m.draft[d.Name].maxLength {
			t.Fatalf("%s holds %d: %s; want %s", d.Name, d.DraftValues, show(values), show(m.draft[d.Name].values.list()))
		}
		for _, v := range values {
			if v.CorrectTo != "" && !slices.ContainsFunc(values, func(leader kb.Value) bool { return leader.Text == v.CorrectTo && leader.Type == kb.Correct }) {
				t.Fatalf("%+v is a chain, or dangles", v)
			}
		}
		if len(m.versions) > 0 {
			version := rapid.IntRange(1, len(m.versions)).Draw(t, "version")
			if got, want := m.w.withPins(catalog.Revision(version)), m.versions[version-1][d.Name].values.list(); !slices.Equal(got, want) {
				t.Fatalf("version %d has %+v, and had %+v", version, got, want)
			}
		}
	}
}

func (m *machine) everyVersionRoundTrips(t *rapid.T) {
	for i, version := range m.versions {
		for _, domain := range modelDomains {
			m.w.domain = domain
			want := show(version[domain].values.list())
			if m.w.holds(catalog.Revision(i+1), want); want == "" {
				continue
			}
			format, other := []kb.Format{kb.CSV, kb.JSONL, kb.XLSX}[i%3], m.w.in(t, fmt.Sprint(m.w.kb, " copy ", i))
			other.is(other.run(other.request("export."+string(format), m.w.export(catalog.Revision(i+1), format), "")), kb.StatePublished)
			other.holds(catalog.Published, want)
		}
	}
}
