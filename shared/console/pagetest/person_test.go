package pagetest

import (
	"cmp"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"
)

// person follows links and sends forms, with no script. Each method ends the test if the page lacks what it names.
type person struct {
	*site
	client  *http.Client
	address *url.URL
	status  int
	size    int
	page    *html.Node
	// impatient stays on a job's progress page.
	impatient bool
}

type answer struct {
	status  int
	address *url.URL
	header  http.Header
	body    string
}

func (p *person) request(method, address, body string) answer {
	p.Helper()
	target, err := p.address.Parse(address)
	p.must(err)
	request, err := http.NewRequestWithContext(p.Context(), method, target.String(), strings.NewReader(body))
	p.must(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := p.client.Do(request)
	p.must(err)
	content, err := io.ReadAll(response.Body)
	p.must(cmp.Or(err, response.Body.Close()))
	return answer{response.StatusCode, response.Request.URL, response.Header, string(content)}
}

func (p *person) load(method, address, body string) {
	p.Helper()
	const patience = time.Minute // it only ends a test that has failed
	got := p.request(method, address, body)
	for began := time.Now(); got.status == http.StatusAccepted && !p.impatient && time.Since(began) < patience; {
		time.Sleep(10 * time.Millisecond)
		got = p.request(http.MethodGet, got.address.String(), "")
	}
	page, err := html.Parse(strings.NewReader(got.body))
	p.must(err)
	p.address, p.status, p.size, p.page = got.address, got.status, len(got.body), page
}

func (p *person) open(address string) {
	p.Helper()
	p.load(http.MethodGet, address, "")
}

func (p *person) reload() {
	p.Helper()
	p.open(p.address.String())
}

// inAnotherTab stays on the page that is open now.
func (p *person) inAnotherTab() *person { return new(*p) }

func (p *person) fail(format string, args ...any) {
	p.Helper()
	p.Fatalf(format+"\nat %s: %.3000s", append(args, p.address, textOf(p.page))...)
}

// find prefers the page's own part to its frame, and a whole label to the start of one.
func (p *person) find(root *html.Node, label string, tags ...string) *html.Node {
	p.Helper()
	var candidates []*html.Node
	for main := range elements(root, "main") {
		candidates = slices.Collect(elements(main, tags...))
	}
	candidates = slices.AppendSeq(candidates, elements(root, tags...))
	for _, fits := range []func(string, string) bool{func(a, b string) bool { return a == b }, strings.HasPrefix} {
		if at := slices.IndexFunc(candidates, func(n *html.Node) bool { return fits(labelOf(n), label) }); at >= 0 {
			return candidates[at]
		}
	}
	p.fail("there is no %s %q", strings.Join(tags, " or "), label)
	return nil
}

func (p *person) field(label string) *html.Node {
	p.Helper()
	return p.find(p.page, label, "input", "select", "textarea")
}

// follow presses links and buttons, one after another.
func (p *person) follow(labels ...string) *person {
	p.Helper()
	for _, label := range labels {
		if control := p.find(p.page, label, "a", "button"); control.Data == "a" {
			p.open(valueOf(control, "href"))
		} else {
			p.press(control)
		}
	}
	return p
}

func (p *person) press(button *html.Node) {
	p.Helper()
	form := around(button, "form")
	for other := range elements(p.page, "form") {
		if has(button, "form") && valueOf(other, "id") == valueOf(button, "form") {
			form = other
		}
	}
	fields, action := fieldsOf(form), cmp.Or(valueOf(button, "formaction"), valueOf(form, "action"))
	if has(button, "name") {
		fields.Add(valueOf(button, "name"), valueOf(button, "value"))
	}
	if valueOf(form, "method") == "post" {
		p.load(http.MethodPost, action, fields.Encode())
	} else {
		p.open(action + "?" + fields.Encode())
	}
}

// enterIn presses the first button of a field's form, as Enter does.
func (p *person) enterIn(label string) {
	p.Helper()
	p.press(slices.Collect(elements(around(p.field(label), "form"), "button"))[0])
}

func (p *person) fill(label, text string) *person {
	p.Helper()
	set(p.field(label), "value", text)
	return p
}

// choose takes lists' labels and their options in turn.
func (p *person) choose(pairs ...string) *person {
	p.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		list := p.find(p.page, pair[0], "select")
		p.pick(list, pair[1])
	}
	return p
}

func (p *person) pick(list *html.Node, option string) {
	p.Helper()
	for other := range elements(list, "option") {
		unset(other, "selected")
	}
	options := slices.Collect(elements(list, "option"))
	at := slices.IndexFunc(options, func(o *html.Node) bool { return textOf(o) == option })
	if at < 0 {
		at = slices.IndexFunc(options, func(o *html.Node) bool { return strings.HasPrefix(textOf(o), option) })
	}
	if at < 0 {
		p.fail("%q has no option %q", labelOf(list), option)
	}
	set(options[at], "selected", "")
}

// columns gives each of a file's columns a role, from the left.
func (p *person) columns(roles ...string) *person {
	p.Helper()
	for i, role := range roles {
		p.pick(p.named("column."+strconv.Itoa(i)), role)
	}
	return p
}

func (p *person) named(name string) *html.Node {
	p.Helper()
	for field := range elements(p.page, "input", "select", "textarea") {
		if valueOf(field, "name") == name {
			return field
		}
	}
	p.fail("there is no field %q", name)
	return nil
}

func (p *person) tick(labels ...string) *person {
	p.Helper()
	for _, label := range labels {
		p.toggle(p.find(p.page, label, "input"))
	}
	return p
}

func (p *person) toggle(box *html.Node) {
	if valueOf(box, "type") == "checkbox" && has(box, "checked") {
		unset(box, "checked")
		return
	}
	for other := range elements(p.page, "input") {
		if valueOf(other, "type") == "radio" && valueOf(other, "name") == valueOf(box, "name") {
			unset(other, "checked")
		}
	}
	set(box, "checked", "")
}

// decide takes proposed values and their choices in turn.
func (p *person) decide(pairs ...string) *person {
	p.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		p.toggle(p.find(p.find(p.page, pair[0]+" ", "li"), pair[1], "input"))
	}
	return p
}

// attach uploads a file as the page's script does.
func (p *person) attach(label string, f file) *person {
	p.Helper()
	begun := p.request(http.MethodPost, "/uploads", "bytes="+strconv.Itoa(len(f.content)))
	var upload struct{ ID, URL string }
	p.must(json.Unmarshal([]byte(begun.body), &upload))
	p.request(http.MethodPut, upload.URL, f.content)
	input := p.field(label)
	for part, value := range map[string]string{".id": upload.ID, ".name": f.name, ".bytes": strconv.Itoa(len(f.content))} {
		hidden := &html.Node{Type: html.ElementNode, Data: "input"}
		set(hidden, "type", "hidden")
		set(hidden, "name", valueOf(input, "data-upload")+part)
		set(hidden, "value", value)
		around(input, "form").AppendChild(hidden)
	}
	return p
}

// upload goes on to a file's first rows.
func (p *person) upload(f file) *person {
	p.Helper()
	return p.attach("File", f).follow("Continue")
}

func (p *person) download(label string) file {
	p.Helper()
	got := p.request(http.MethodGet, valueOf(p.find(p.page, label, "a"), "href"), "")
	_, disposition, err := mime.ParseMediaType(got.header.Get("Content-Disposition"))
	p.must(err)
	return file{disposition["filename"], got.body}
}

func (p *person) sees(texts ...string) *person {
	p.Helper()
	for _, text := range texts {
		if !strings.Contains(textOf(p.page), text) {
			p.fail("the page does not show %q", text)
		}
	}
	return p
}

func (p *person) misses(texts ...string) *person {
	p.Helper()
	for _, text := range texts {
		if strings.Contains(textOf(p.page), text) {
			p.fail("the page shows %q", text)
		}
	}
	return p
}

// holds checks what a field has, or which option of a list is chosen.
func (p *person) holds(label, want string) *person {
	p.Helper()
	field := p.field(label)
	got, _ := contentOf(field)
	if field.Data == "select" {
		got = textOf(chosenIn(field))
	}
	if got != want {
		p.fail("%q has %q, want %q", label, got, want)
	}
	return p
}

// isRefused checks that a field is tied to a message that has that text.
func (p *person) isRefused(label, text string) *person {
	p.Helper()
	field := p.field(label)
	for message := range elements(p.page, "p", "th") {
		isIts := has(message, "id") && valueOf(message, "id") == valueOf(field, "aria-describedby")
		if isIts && valueOf(field, "aria-invalid") == "true" && strings.Contains(textOf(message), text) {
			return p
		}
	}
	p.fail("%q is not tied to the message %q", label, text)
	return p
}
