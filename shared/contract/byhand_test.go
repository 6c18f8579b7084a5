package contract

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// The machine has no second copy of the rules for changes by hand. It checks what
// each one promises, and then goes on from what the store has.

func (m *machine) observe(domain string) state {
	seen := state{values: content{}}
	for key, v := range m.auditor.facts(domain, catalog.Draft) {
		if key == theRule {
			seen.maxLength = len(v.Text)
		} else {
			seen.values[key] = v
		}
	}
	return seen
}

// byHand makes a change to the file's domain, and reports whether it was taken.
func (m *machine) byHand(t *rapid.T, file modelFile, named []string, change func(catalog.Write) (kb.Result, error)) bool {
	w := m.w
	seen := &audited{file: file, named: named, before: m.auditor.facts(file.domain, catalog.Draft)}
	write := catalog.Write{KnowledgeBase: w.kb, Publish: modelPolicy.Draw(t, "publish"), DryRun: true}
	rehearsed, _ := change(write)
	write.DryRun = false
	result, err := change(write)
	if err != nil && kb.AsProblem(err) == nil || rehearsed.Values != result.Values || rehearsed.Error != result.Error {
		t.Fatalf("%+v, %v after the dry run %+v", result, err, rehearsed)
	}
	if err != nil {
		return false // and the invariants see that nothing has changed
	}
	seen.result, seen.after = result, m.auditor.facts(file.domain, catalog.Draft)
	m.auditor.imports = append(m.auditor.imports, seen)
	m.auditor.auditRelease(result)

	entry := modelImport{id: result.ImportID, domain: file.domain, before: m.draft[file.domain], after: m.observe(file.domain)}
	isIdle := !entry.changed() && write.Publish == kb.Never && m.created[file.domain]
	m.created[file.domain], m.draft[file.domain] = true, entry.after
	if entry.changed() || len(m.waiting) > 0 && !isIdle {
		entry.held = entry.changed() && write.Publish == kb.Never
		m.waiting = append(m.waiting, entry)
	}
	if result.Publication.Published {
		m.publish()
	}
	for i, stands := range w.status().Draft {
		if m.waiting[i].held && stands.State != kb.StateHeld {
			m.waiting[i].held, m.waiting[i].liftedBy = false, result.ImportID
		}
	}
	return true
}

func (m *machine) edit(t *rapid.T) {
	domain := rapid.SampledFrom(modelDomains).Draw(t, "domain")
	e := catalog.Edit{
		Action:       rapid.SampledFrom([]catalog.Action{catalog.Set, catalog.Set, catalog.Remove, catalog.Rename, catalog.Merge, catalog.Unpin}).Draw(t, "action"),
		Value:        modelValue.Draw(t, "value"),
		Other:        modelValue.Draw(t, "other"),
		Type:         kb.Type(rapid.IntRange(0, 2).Draw(t, "type")),
		WithSynonyms: rapid.Bool().Draw(t, "with synonyms"),
		DropOld:      rapid.Bool().Draw(t, "drop old"),
	}
	if e.Action == catalog.Set && rapid.Bool().Draw(t, "no synonym") {
		e.Other = ""
	}
	key, other := strings.ToLower(e.Value), strings.ToLower(e.Other)
	before := m.draft[domain].values
	if !m.byHand(t, modelFile{domain: domain}, []string{e.Value, e.Other}, func(w catalog.Write) (kb.Result, error) { return m.w.Edit(m.w.ctx, w, domain, e) }) {
		return
	}
	after := m.draft[domain].values
	v := after[key]
	asAsked := map[catalog.Action]bool{
		catalog.Set:    v.Pinned && strings.EqualFold(v.Text, e.Value) && v.CorrectTo == other && (other != "" || v.Type == e.Type),
		catalog.Remove: v.Text == "",
		catalog.Rename: after[other].Pinned && after[other].Text == e.Other && after[other].Type == before[key].Type,
		catalog.Merge:  v.Pinned && v.CorrectTo == other,
		catalog.Unpin:  v.Text != "" && !v.Pinned,
	}[e.Action]
	for _, changed := range before.differences(after) {
		asAsked = asAsked && (changed == key || changed == other || before[changed].CorrectTo == key)
	}
	if !asAsked {
		t.Fatalf("%+v turned %v into %v", e, before, after)
	}
}

func (m *machine) define(t *rapid.T) {
	file := modelFile{domain: rapid.SampledFrom(modelDomains).Draw(t, "domain"), maxLength: new(rapid.SampledFrom([]int{0, 8, 9}).Draw(t, "max_length"))}
	// Only a settings file can name a rule and leave it empty.
	config, err := kb.ParseConfig("test", fmt.Appendf(nil, "domains: {%s: {rules: {max_length: %d}}}", file.domain, *file.maxLength))
	m.w.check(err)
	before := m.draft[file.domain].values
	taken := m.byHand(t, file, nil, func(w catalog.Write) (kb.Result, error) { return m.w.Define(m.w.ctx, w, "test", config) })
	if after := m.draft[file.domain]; !taken || after.maxLength != *file.maxLength || !maps.Equal(before, after.values) {
		t.Fatalf("define left %+v", after)
	}
}

// loadDump loads an earlier version's dump, if that has all the domains.
func (m *machine) loadDump(t *rapid.T) {
	if len(m.versions) == 0 {
		t.Skip()
	}
	version := rapid.IntRange(1, len(m.versions)).Draw(t, "version")
	dumped, err := m.w.Dump(m.w.ctx, m.w.kb, catalog.Revision(version), m.folder)
	m.w.check(err)
	_, err = m.w.Load(m.w.ctx, catalog.LoadRequest{Write: catalog.Write{KnowledgeBase: m.w.kb}, Folder: m.folder})
	if refused := len(m.waiting) > 0 || dumped.Domains < len(m.created); (err != nil) != refused {
		t.Fatalf("load: %v", err)
	}
	if err == nil && slices.ContainsFunc(modelDomains, func(d string) bool { return !m.draft[d].equal(m.versions[version-1][d]) }) {
		m.auditor.releasedByHand()
		m.draft = maps.Clone(m.versions[version-1])
		m.versions = append(m.versions, m.versions[version-1])
	}
}
