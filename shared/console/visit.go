package console

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"dqs/shared/console/internal/access"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
)

// visit is one request.
type visit struct {
	*Console
	ctx     context.Context
	w       http.ResponseWriter
	r       *http.Request
	query   url.Values
	session access.Session

	steward  steward.Steward // set by open
	base     steward.Base    // set by enter
	domainID int             // set by inDomain
	section  string          // set if the path does not say
	complain complaint       // set by retry
}

func (v *visit) open() (err error) {
	if v.steward.Catalog == nil {
		v.steward, err = v.jobs.Steward(v.ctx, v.session.Name)
	}
	return err
}

// enter reads where the knowledge base of the address stands.
func (v *visit) enter() (err error) {
	if text.Blank(v.query.Get("kb")) {
		return errNoSuchPage
	}
	if err = v.open(); err == nil {
		v.base, err = v.steward.Base(v.ctx, v.query.Get("kb"))
	}
	return err
}

// enterIfThere is enter, for a page that can also make the knowledge base.
func (v *visit) enterIfThere(knowledgeBase string) (err error) {
	if err = v.open(); err == nil && !text.Blank(knowledgeBase) {
		v.base, err = v.steward.BaseIfThere(v.ctx, knowledgeBase)
	}
	return err
}

// inBase is a page of the knowledge base that the address names.
func inBase(serve func(*visit) error) func(*visit) error {
	return func(v *visit) error {
		if err := v.enter(); err != nil {
			return err
		}
		return serve(v)
	}
}

// domainIDField lets a form mean its own domain, even if that has been renamed while the page was open.
const domainIDField = "domain_id"

// inDomain is a page of the draft's domain that the address names.
func inDomain(serve func(*visit, steward.Domain) error) func(*visit) error {
	return inBase(func(v *visit) error {
		domain, err := v.base.Follow(steward.Ref{ID: wholeNumber(v.field(domainIDField)), Name: v.query.Get("domain")})
		if err != nil {
			return err
		}
		v.query.Set("domain", domain.Name)
		v.domainID = domain.ID
		return serve(v, domain)
	})
}

// ofEntry is a page of the import or the edit that the address names.
func ofEntry(serve func(*visit, steward.Entry) error) func(*visit) error {
	return inBase(func(v *visit) error {
		entry, err := v.steward.Entry(v.ctx, v.base, v.query.Get("import"))
		if err != nil {
			return err
		}
		return serve(v, entry)
	})
}

// asked reads a number in the address, which is 0 if it is anything else.
func (v *visit) asked(name string) int { return wholeNumber(v.query.Get(name)) }

func wholeNumber(digits string) int {
	number, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return 0
	}
	return int(number)
}

// address returns a page's address. query alternates the names and values of its parameters.
func address(path string, query ...string) string {
	values := url.Values{}
	for pair := range slices.Chunk(query, 2) {
		if values.Set(pair[0], pair[1]); pair[1] == "" {
			values.Del(pair[0])
		}
	}
	return strings.TrimSuffix(path+"?"+values.Encode(), "?")
}

// address returns the address of one of the knowledge base's pages.
func (v *visit) address(path string, query ...string) string {
	return address(path, append([]string{"kb", v.base.Name}, query...)...)
}

// here returns this page's address, with some of its query changed.
func (v *visit) here(query ...string) string { return v.beside(v.r.URL.Path, query...) }

// beside is like here, but for another page that takes the same query.
func (v *visit) beside(path string, query ...string) string {
	var kept []string
	for name := range v.query {
		if name != noticeKey {
			kept = append(kept, name, v.query.Get(name))
		}
	}
	return address(path, append(kept, query...)...)
}

func (v *visit) goTo(address string) error {
	http.Redirect(v.w, v.r, address, http.StatusSeeOther)
	return nil
}
