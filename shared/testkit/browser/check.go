//go:build browser || e2e

package browser

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const wide, narrow, tall = 1200, 360, 800

// shapeOfPage names a page by the kinds of element that it has, so that each is checked once.
const shapeOfPage = `location.pathname + " " + [...new Set([...document.querySelectorAll("body *")]` +
	`.map((e) => e.tagName + "." + e.getAttribute("class")))].sort()`

const findViolations = `axe.run().then((results) => results.violations
	.filter((v) => v.impact === "serious" || v.impact === "critical")
	.map((v) => v.help + ": " + v.nodes[0].html))`

var checked sync.Map

var axe = sync.OnceValues(func() ([]byte, error) {
	home, _ := os.UserHomeDir() // reading says what is missing
	tools := cmp.Or(os.Getenv("DQS_TOOLS"), filepath.Join(home, ".cache", "dqs-tools"))
	return os.ReadFile(filepath.Join(tools, "npm", "node_modules", "axe-core", "axe.min.js"))
})

// Violations returns what axe-core finds serious on the page.
func (b *Browser) Violations() []string {
	b.t.Helper()
	script, err := axe()
	b.must(err)
	Evaluate[bool](b, string(script)+"; true")
	return Evaluate[[]string](b, findViolations)
}

// check looks at a page twice: wide and light, and then narrow and dark.
func (b *Browser) check() {
	b.t.Helper()
	if isOurs := Evaluate[bool](b, `!!document.querySelector(".brand")`); !isOurs {
		return
	}
	if _, done := checked.LoadOrStore(Evaluate[string](b, shapeOfPage), true); done {
		return
	}
	defer b.show(wide, "light")
	for _, look := range []struct {
		width  int64
		scheme string
	}{{wide, "light"}, {narrow, "dark"}} {
		b.show(look.width, look.scheme)
		faults := b.Violations()
		if Evaluate[bool](b, `document.documentElement.scrollWidth > document.documentElement.clientWidth`) {
			faults = append(faults, "it is wider than the screen")
		}
		if len(faults) > 0 {
			b.t.Errorf("%s, %d wide:\n%s", b.Address(), look.width, strings.Join(faults, "\n"))
		}
		b.photograph(look.scheme)
	}
}

// TakePhone narrows the screen, until another page is checked.
func (b *Browser) TakePhone() {
	b.t.Helper()
	b.show(narrow, "light")
}

func (b *Browser) show(width int64, scheme string) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, tall))
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	b.must(err)
}

var notAWord = regexp.MustCompile(`\W+`)

// photograph saves the page in DQS_SCREENSHOTS, if that is set.
func (b *Browser) photograph(scheme string) {
	b.t.Helper()
	folder := os.Getenv("DQS_SCREENSHOTS")
	if folder == "" {
		return
	}
	picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
	b.must(err)
	earlier, _ := os.ReadDir(folder) // writing says if it is missing
	title := notAWord.ReplaceAllString(Evaluate[string](b, "document.title"), "-")
	b.must(os.WriteFile(filepath.Join(folder, fmt.Sprintf("%03d-%.30s-%s.png", len(earlier), title, scheme)),
		picture, 0o600))
}

// watchForErrors fails the test if a script throws, or the page breaks its own security policy.
func (b *Browser) watchForErrors() {
	b.t.Helper()
	messages := chromedp.Console(b.ctx)
	var mutex sync.Mutex
	var errors []string
	go func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || strings.Contains(message.Text, "Content Security Policy")) {
				mutex.Lock()
				errors = append(errors, message.Text)
				mutex.Unlock()
			}
		}
	}()
	b.t.Cleanup(func() {
		mutex.Lock()
		defer mutex.Unlock()
		if len(errors) > 0 {
			b.t.Errorf("the pages had errors: %q", errors)
		}
	})
}
