package console

import (
	"bytes"
	"embed"
	"encoding/json"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"dqs/shared/console/internal/access"
	"dqs/shared/console/internal/serving"
	"dqs/shared/internal/role"
	"dqs/shared/internal/steward"
	"dqs/shared/kb"
)

//go:embed templates
var embedded embed.FS

// templates holds each page's template, joined with the parts that all pages share.
var templates = sync.OnceValue(func() map[string]*template.Template {
	shared := template.Must(template.New("").Funcs(wording).ParseFS(embedded, "templates/parts/*.html"))
	files, _ := fs.Glob(embedded, "templates/*.html") // the pattern is sound
	pages := map[string]*template.Template{}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".html")
		pages[name] = template.Must(template.Must(shared.Clone()).ParseFS(embedded, file))
	}
	return pages
})

// frame is what every page has around its own view.
type frame struct {
	v     *visit
	Title string
}

type page[T any] struct {
	frame
	View T
}

// mostPageBytes fits the 6 MB of a Lambda answer, which has the page in base64.
// Each page bounds its rows and columns well under it.
const mostPageBytes = 4 << 20

var errPageTooLarge = refusal{
	http.StatusUnprocessableEntity,
	"This page would be too large to show. Download what it has instead.",
}

// render writes nothing unless the whole page can be made.
func render[T any](v *visit, name, title string, view T) error {
	var html bytes.Buffer
	if err := templates()[name].ExecuteTemplate(&html, "layout", page[T]{frame{v, title}, view}); err != nil {
		return err
	}
	if html.Len() > mostPageBytes {
		return errPageTooLarge
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if v.complain.status != 0 {
		v.w.WriteHeader(v.complain.status)
	}
	_, _ = html.WriteTo(v.w) // fails only if the browser has gone
	return nil
}

// sendJSON answers the pages' script.
func sendJSON[T any](v *visit, answer T) error {
	v.w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(v.w).Encode(answer)
}

func (f frame) Session() access.Session { return f.v.session }

func (f frame) KB() steward.Base { return f.v.base }

func (f frame) CanEdit() bool { return f.v.session.Role >= role.Editor }

func (f frame) CanPublish() bool { return f.v.session.Role >= role.Publisher }

func (f frame) Link(path string, query ...string) string { return f.v.address(path, query...) }

func (f frame) Here(query ...string) string { return f.v.here(query...) }

// Entries gives a shared part of a page the frame that it needs for its links.
func (f frame) Entries(list entryList) page[entryList] { return page[entryList]{f, list} }

func (f frame) Decisions(list decisionList) page[decisionList] { return page[decisionList]{f, list} }

func (f frame) Changes(changes []kb.Change) page[[]kb.Change] { return page[[]kb.Change]{f, changes} }

// Section names the tab to which the page belongs.
func (f frame) Section() string {
	if f.v.section != "" {
		return f.v.section
	}
	first, _, _ := strings.Cut(f.Path()[1:], "/")
	return sections[first]
}

var sections = map[string]string{
	"overview": "domains", "values": "domains", "value": "domains", "kb": "domains", "domain": "domains",
	"import": "import", "rejects": "import",
	"cleanse": "cleanse", "discover": "discover", "match": "match", "policy": "match",
	"quality": "quality", "queue": "quality", "entities": "entities",
	"review": "review", "discard": "review",
	"versions": "versions", "compare": "versions", "rollback": "versions",
}

func (f frame) HasDomain(name string) bool {
	_, found := f.v.base.Find(name)
	return found
}

func (f frame) DomainChoices() (all []choice) {
	for _, d := range f.v.base.Domains {
		if !d.Dropped {
			all = append(all, choice{d.Name, d.Name})
		}
	}
	return all
}

func (f frame) Beside(path string, query ...string) string { return f.v.beside(path, query...) }

func (f frame) Path() string { return f.v.r.URL.Path }

func (f frame) Asked(name string) string { return f.v.query.Get(name) }

func (frame) Static(file string) string { return serving.StaticURL(file) }

func (v *visit) sendStatic() error {
	if !serving.SendStatic(v.w, v.r.PathValue("file")) {
		return errNoSuchPage
	}
	return nil
}
