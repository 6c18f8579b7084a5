package contract

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/importer"
	"dqs/shared/kb"
)

// auditor checks the promise itself, and knows nothing of holds or of the model:
// whatever a version changes, some import whose policy publishes must answer for.
// It goes only by the files, and by what the store exports.
type auditor struct {
	w       *world
	imports []*audited // since the last version
}

type audited struct {
	file          modelFile
	result        kb.Result
	before, after facts // of the draft
	discarded     bool
	named         []string // the values that an edit names, as it spells them
}

// facts are a domain's values by their lower case, and its rule under theRule.
type facts map[string]kb.Value

const theRule = "\x00max_length"

func ruleFact(maxLength int) kb.Value { return kb.Value{Text: strings.Repeat("x", maxLength)} }

func (a *auditor) facts(domain string, revision catalog.Revision) facts {
	found := facts{}
	diff, err := a.w.Diff(a.w.ctx, a.w.kb, catalog.Empty, revision)
	if kb.AsProblem(err) != nil {
		return found
	}
	a.w.check(err)
	for change := range diff.Changes {
		if v := *change.After; change.Domain == domain {
			v.CorrectTo = strings.ToLower(v.CorrectTo) // its spelling is the leading value's fact
			found[strings.ToLower(v.Text)] = v
		}
	}
	for _, change := range diff.Definitions {
		if change.Domain == domain {
			found[theRule] = ruleFact(change.After.Rules.MaxLength)
		}
	}
	return found
}

func (a *auditor) find(id string) *audited {
	return a.imports[slices.IndexFunc(a.imports, func(i *audited) bool { return i.result.ImportID == id })]
}

func (a *auditor) releasedByHand() { a.imports = nil }

// load imports a file, takes the publish step whatever the result, and audits any new version.
func (a *auditor) load(file modelFile) kb.Result {
	w := a.w
	seen := &audited{file: file, before: a.facts(file.domain, catalog.Draft)}
	result, _, err := importer.Run(w.ctx, w.Catalog, w.request(file.name, file.text(), file.settings()))
	if w.check(err); file.dry {
		return result
	}
	seen.result, seen.after = result, a.facts(file.domain, catalog.Draft)
	a.imports = append(a.imports, seen)
	decided, err := w.PublishImport(w.ctx, result.ImportID)
	w.check(err)
	a.auditRelease(decided)
	return decided
}

func (a *auditor) auditRelease(result kb.Result) {
	if !result.Publication.Published {
		return
	}
	if result.Policy != kb.Always {
		a.checkVersion(result.Publication.Version)
	}
	a.imports = nil
}

func (a *auditor) checkVersion(version int) {
	previous := catalog.Revision(version - 1)
	if version == 1 {
		previous = catalog.Empty
	}
	for _, domain := range modelDomains {
		before, after := a.facts(domain, previous), a.facts(domain, catalog.Revision(version))
		imports := slices.DeleteFunc(slices.Clone(a.imports), func(i *audited) bool { return i.discarded || i.file.domain != domain })
		for _, key := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
			if before[key] != after[key] && !answeredFor(imports, key, before, after) {
				a.w.t.Fatalf("version %d changes %+v to %+v in %s, and nobody answers for it", version, before[key], after[key], domain)
			}
		}
	}
}

func answeredFor(imports []*audited, key string, published, version facts) bool {
	now := version[key]
	for _, i := range imports {
		madeIt := i.before[key] != now && i.after[key] == now
		mended := slices.ContainsFunc(imports, func(other *audited) bool {
			return other.trusted() && strings.Contains(other.file.name, i.result.ImportID)
		})
		if madeIt && (i.result.Policy.Publishes(i.result.Outcome) || mended) {
			return true
		}
		asked := i.file.asksFor(key, now, spelledBy(imports, key, published, now)) && !i.file.wouldBeRefused(published, i.after)
		if i.trusted() && (asked || i.restates(key, now, published)) {
			return true
		}
	}
	return false
}

// spelledBy reports whether a value's spelling is the published one, or that of an import which publishes.
func spelledBy(imports []*audited, key string, published facts, now kb.Value) bool {
	return published[key].Text == now.Text || slices.ContainsFunc(imports, func(i *audited) bool {
		return i.result.Policy.Publishes(i.result.Outcome) && i.before[key].Text != now.Text && i.after[key].Text == now.Text
	})
}

// wouldBeRefused reports whether a replace leaves under half of the published values, and may not.
func (f modelFile) wouldBeRefused(published, after facts) bool {
	size, removed := 0, 0
	for key := range published {
		if key == theRule {
			continue
		}
		if size++; after[key].Text == "" {
			removed++
		}
	}
	return f.mode == kb.Replace && !f.shrink && 2*removed > size
}

func (i *audited) restates(key string, now kb.Value, published facts) bool {
	names := func(key string) bool {
		return slices.ContainsFunc(i.named, func(typed string) bool { return strings.ToLower(typed) == key })
	}
	isSpelled := now.Text == "" || now.Text == published[key].Text || slices.Contains(i.named, now.Text)
	return i.after[key] == now && (names(key) || names(now.CorrectTo)) && isSpelled
}

func (i *audited) trusted() bool { return i.result.Outcome == kb.Clean && i.result.Policy != kb.Never }

func (f modelFile) asksFor(key string, now kb.Value, anySpelling bool) bool {
	if key == theRule {
		return f.maxLength != nil && ruleFact(*f.maxLength) == now
	}
	if now.Text == "" {
		return f.mode == kb.Remove && f.spells(key) != "" || f.mode == kb.Replace && f.spells(key) == ""
	}
	return f.mode != kb.Remove && slices.ContainsFunc(f.rows, func(row modelRow) bool {
		v, said := row.says()[key]
		return said && v.Type == now.Type && v.CorrectTo == now.CorrectTo && (anySpelling || v.Text == now.Text)
	})
}

var namedHold = regexp.MustCompile(`import (\w+) .* is held`)

// checkReasons finds a reason that is older than the holds.
func (a *auditor) checkReasons(status catalog.Status) {
	var holds []string
	for _, i := range status.Draft {
		if i.State == kb.StateHeld {
			holds = append(holds, i.ImportID)
		}
	}
	for _, i := range status.Draft {
		named := namedHold.FindStringSubmatch(i.Publication.Reason)
		keptBack := len(holds) > 0 && i.Policy == kb.NoErrors && i.Outcome == kb.Clean
		if keptBack != (named != nil) || keptBack && !slices.Contains(holds, named[1]) {
			a.w.t.Fatalf("the holds are %v, but import %s says: %s", holds, i.ImportID, i.Publication.Reason)
		}
	}
}
