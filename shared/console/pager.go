package console

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// pager says which part of a list a page has, and leads to the others. An address that does not apply is "".
type pager struct {
	From, To, Total       int // Total is 0 if it is not known
	First, Previous, Next string
	// Form is the id of the form that is sent when the page is turned, so that what was typed in it is kept.
	// If Form is empty, pages are turned by links.
	Form string
}

// IsNeeded reports whether the list has several pages.
func (p pager) IsNeeded() bool { return p.First != "" || p.Next != "" }

// Turns returns the ways to other pages.
func (p pager) Turns() []turn {
	if p.First == p.Previous {
		p.First = ""
	}
	turns := []turn{
		{"First page", "first", p.First},
		{"Previous page", "prev", p.Previous},
		{"Next page", "next", p.Next},
	}
	return slices.DeleteFunc(turns, func(t turn) bool { return t.Address == "" })
}

type turn struct{ Label, Rel, Address string }

// pagerByOffset is for pages of one size, where that key of the address counts the items before the page.
func (v *visit) pagerByOffset(key string, size, shown, total int) pager {
	before := v.asked(key)
	p := pager{From: before + 1, To: before + shown, Total: total}
	if before > 0 {
		p.First, p.Previous = v.here(key, ""), v.here(key, unlessZero(max(0, before-size)))
	}
	if p.To < total {
		p.Next = v.here(key, strconv.Itoa(p.To))
	}
	return p
}

// A list that is read by a cursor knows only the way forward. So its address also has the number
// of items before the page, and the trail of the pages before, each as that number and its cursor.
const (
	positionKey = "at"
	trailKey    = "back"
)

// pagerByCursor takes the key of the cursor in the address, and the next page's cursor, or "".
func (v *visit) pagerByCursor(key, next string, shown, total int) pager {
	const mostTrailBytes = 600 // some thirty pages, beyond which there is still the first
	before, cursor, trail := v.asked(positionKey), v.query.Get(key), strings.Fields(v.query.Get(trailKey))
	at := func(position, cursor string, trail []string) string {
		return v.here(key, cursor, positionKey, position, trailKey, strings.Join(trail, " "))
	}
	p := pager{From: before + 1, To: before + shown, Total: total}
	if cursor != "" {
		p.First = at("", "", nil)
	}
	if last := len(trail) - 1; last >= 0 {
		position, cursor, _ := strings.Cut(trail[last], ".")
		p.Previous = at(position, cursor, trail[:last])
	}
	if next == "" {
		return p
	}
	trail = append(trail, unlessZero(before)+"."+cursor)
	for len(trail) > 1 && len(strings.Join(trail, " ")) > mostTrailBytes {
		trail = trail[1:]
	}
	p.Next = at(strconv.Itoa(p.To), next, trail)
	return p
}

// Restart is Here, for a list that starts again on its first page.
func (f frame) Restart(query ...string) string {
	return f.v.here(append([]string{"after", "", positionKey, "", trailKey, ""}, query...)...)
}

// turned returns the address of the page that a form's pager has asked for, with more of its query, or "".
func (v *visit) turned(query ...string) string {
	target, err := url.Parse(v.field("turn"))
	if err != nil || !v.ticked("turn") {
		return ""
	}
	v.query = target.Query()
	return v.here(query...)
}
