package pagetest

import (
	"iter"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// This file reads a page's elements as a browser does.

func attribute(n *html.Node, name string) (string, bool) {
	at := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
	if at < 0 {
		return "", false
	}
	return n.Attr[at].Val, true
}

func valueOf(n *html.Node, name string) string {
	value, _ := attribute(n, name)
	return value
}

func has(n *html.Node, name string) bool {
	_, found := attribute(n, name)
	return found
}

func set(n *html.Node, name, value string) {
	unset(n, name)
	n.Attr = append(n.Attr, html.Attribute{Key: name, Val: value})
}

func unset(n *html.Node, name string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func elements(root *html.Node, tags ...string) iter.Seq[*html.Node] {
	return func(yield func(*html.Node) bool) {
		for n := range root.Descendants() {
			if n.Type == html.ElementNode && slices.Contains(tags, n.Data) && !yield(n) {
				return
			}
		}
	}
}

func around(n *html.Node, tag string) *html.Node {
	for outer := range n.Ancestors() {
		if outer.Data == tag {
			return outer
		}
	}
	return nil
}

// textOf leaves out what lists and text areas hold.
func textOf(root *html.Node) string {
	var text strings.Builder
	var read func(*html.Node)
	read = func(n *html.Node) {
		gap := " "
		switch {
		case n.Type == html.TextNode:
			text.WriteString(n.Data)
			return
		case slices.Contains([]string{"select", "textarea", "noscript", "head", "svg"}, n.Data), has(n, "aria-hidden"):
			return
		case slices.Contains([]string{"bdi", "mark", "strong", "code"}, n.Data):
			gap = ""
		}
		text.WriteString(gap)
		for inner := range n.ChildNodes() {
			read(inner)
		}
		text.WriteString(gap)
	}
	read(root)
	return strings.Join(strings.Fields(text.String()), " ")
}

func labelOf(n *html.Node) string {
	if label, isGiven := attribute(n, "aria-label"); isGiven {
		return label
	}
	if label := around(n, "label"); label != nil {
		return textOf(label)
	}
	return textOf(n)
}

func chosenIn(list *html.Node) *html.Node {
	options := slices.Collect(elements(list, "option"))
	for _, option := range slices.Backward(options) {
		if has(option, "selected") {
			return option
		}
	}
	return options[0]
}

// contentOf returns what a field would send.
func contentOf(field *html.Node) (content string, isSent bool) {
	value, hasValue := attribute(field, "value")
	switch kind := valueOf(field, "type"); {
	case field.Data == "select":
		value = valueOf(chosenIn(field), "value")
	case field.Data == "textarea" && !hasValue && field.FirstChild != nil:
		value = field.FirstChild.Data
	case kind == "checkbox" || kind == "radio":
		if !hasValue {
			value = "on"
		}
		return value, has(field, "checked")
	case field.Data == "input" && kind != "hidden":
		value = strings.NewReplacer("\r", "", "\n", "").Replace(value)
	}
	return value, true
}

func fieldsOf(form *html.Node) url.Values {
	fields := url.Values{}
	for field := range elements(form, "input", "select", "textarea") {
		if content, isSent := contentOf(field); isSent && has(field, "name") && !has(field, "disabled") {
			fields.Add(valueOf(field, "name"), content)
		}
	}
	return fields
}
