package console

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/catalog"
	"dqs/shared/console/internal/access"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// visit is one request.
type visit struct {
	*Console
	ctx     context.Context
	w       http.ResponseWriter
	r       *http.Request
	query   url.Values
	session access.Session

	store    *catalog.Catalog // set by open
	status   catalog.Status   // set by enter
	section  string           // set if the path does not say
	complain complaint        // set by retry
}

// complaint is why a form was not taken.
type complaint struct {
	form    string
	message string
	status  int
}

func (v *visit) open() (err error) {
	if v.store == nil {
		v.store, err = v.jobs.Store(v.ctx)
	}
	return err
}

// enter reads where a knowledge base stands.
func (v *visit) enter(knowledgeBase string) error {
	if text.Blank(knowledgeBase) {
		return errNoSuchPage
	}
	if err := v.open(); err != nil {
		return err
	}
	all, err := v.store.Status(v.ctx, knowledgeBase)
	if err == nil {
		v.status = all[0]
	}
	return err
}

// enterIfThere is enter, for a page that can also make the knowledge base.
func (v *visit) enterIfThere(knowledgeBase string) error {
	if err := v.enter(knowledgeBase); kb.AsProblem(err) == nil {
		return err
	}
	return v.open()
}

func (v *visit) enterAsked() error { return v.enter(v.query.Get("kb")) }

// enterDomain returns the draft's domain that the address names.
func (v *visit) enterDomain() (catalog.DomainStatus, error) {
	if err := v.enterAsked(); err != nil {
		return catalog.DomainStatus{}, err
	}
	name := v.query.Get("domain")
	if domain, found := v.findDomain(name); found {
		return domain, nil
	}
	return catalog.DomainStatus{}, kb.Problemf(kb.NotFound, "%s has no domain %s: it may have been renamed or deleted", v.status.Name, text.Quote(name))
}

func (v *visit) findDomain(name string) (catalog.DomainStatus, bool) {
	at := slices.IndexFunc(v.status.Domains, func(d catalog.DomainStatus) bool { return kb.SameName(d.Name, name) && !d.Dropped })
	if at < 0 {
		return catalog.DomainStatus{}, false
	}
	return v.status.Domains[at], true
}

func (v *visit) field(name string) string { return v.r.PostForm.Get(name) }

func (v *visit) ticked(name string) bool { return v.field(name) != "" }

// number reads a field that may be left empty.
func (v *visit) number(name, label string) (int, error) {
	typed := strings.TrimSpace(v.field(name))
	number, err := strconv.Atoi(typed)
	if typed != "" && (err != nil || number < 0) {
		return 0, kb.Problemf(kb.BadSettings, "%s must be a whole number, or empty", label)
	}
	return number, nil
}

// asked reads a number in the address, which is 0 if it is anything else.
func (v *visit) asked(name string) int {
	number, err := strconv.ParseUint(v.query.Get(name), 10, 31)
	if err != nil {
		return 0
	}
	return int(number)
}

// write is a change by hand. Nothing that is made here publishes itself.
func (v *visit) write() catalog.Write {
	return catalog.Write{KnowledgeBase: v.status.Name, Actor: v.session.Name, Publish: kb.Never}
}

// address returns a page's, with the names and values of its query in turn.
func address(path string, query ...string) string {
	values := url.Values{}
	for pair := range slices.Chunk(query, 2) {
		if values.Set(pair[0], pair[1]); pair[1] == "" {
			values.Del(pair[0])
		}
	}
	return strings.TrimSuffix(path+"?"+values.Encode(), "?")
}

// address returns that of one of the knowledge base's pages.
func (v *visit) address(path string, query ...string) string {
	return address(path, append([]string{"kb", v.status.Name}, query...)...)
}

// here returns this page's address, with some of its query changed.
func (v *visit) here(query ...string) string {
	var kept []string
	for name := range v.query {
		if name != noticeKey {
			kept = append(kept, name, v.query.Get(name))
		}
	}
	return address(v.r.URL.Path, append(kept, query...)...)
}

func (v *visit) goTo(address string) error {
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}

// retry shows a page again with a Problem beside its form, and with what was
// typed. It returns any other error.
func (v *visit) retry(err error, show func() error) error {
	problem := kb.AsProblem(err)
	if problem == nil {
		return err
	}
	v.complain = complaint{form: v.field("do"), message: problem.Message, status: statusOf[problem.Code]}
	return show()
}
