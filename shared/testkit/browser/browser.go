//go:build browser || e2e

// Package browser drives Chromium as a person would, for the project's own tests.
// It checks each page that it arrives at: with axe-core, on a narrow screen, and for errors of scripts.
package browser

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdp "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

//go:embed page.js
var person string

// patience is long, since it only ends a test that has failed.
const patience = 90 * time.Second

// Browser is one person's, with cookies of its own. Its methods end the test on an error.
type Browser struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

// Start finds the browser in DQS_CHROMIUM, or else as chromium on the PATH.
func Start(t *testing.T) *Browser {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("DQS_CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	b := &Browser{t: t, downloads: t.TempDir()}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	b.ctx, stop = chromedp.NewContext(allocator)
	t.Cleanup(stop)
	b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(wide, tall)))
	_, err = chromedp.CallBrowser(b.ctx, cdp.SetDownloadBehavior,
		cdp.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.downloads})
	b.must(err)
	b.watchForErrors()
	return b
}

func (b *Browser) must(err error) {
	b.t.Helper()
	if err != nil {
		text, _ := chromedp.Run(b.ctx,
			chromedp.Evaluate[string](`location + "\n" + document.body.innerText.slice(0, 3000)`))
		b.t.Fatalf("%v\nat %s", err, text)
	}
}

func (b *Browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	b.must(chromedp.Do(ctx, steps...))
}

// Evaluate runs a script in the page. Each %s in it is one of the texts.
func Evaluate[T any](b *Browser, script string, texts ...string) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](person+fill(script, texts), chromedp.EvalAwaitPromise))
	b.must(err)
	return result
}

func fill(script string, texts []string) string {
	parts := strings.SplitN(script, "%s", len(texts)+1)
	for i, text := range texts {
		quoted, _ := json.Marshal(text) // a string cannot fail
		parts[i] += string(quoted)
	}
	return strings.Join(parts, "")
}

// await polls, and takes a script's failure for a page that is being left.
func (b *Browser) await(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.must(fmt.Errorf("waited in vain for %s", what))
		}
	}
}

func (b *Browser) awaitScript(script string) {
	b.t.Helper()
	b.await(script, func() bool {
		ctx, cancel := context.WithTimeout(b.ctx, 5*time.Second)
		defer cancel()
		holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](script))
		return holds
	})
}

// Leaving does something that leads to another page, and waits for that and for any job behind it.
func (b *Browser) Leaving(act func()) {
	b.t.Helper()
	Evaluate[bool](b, `addEventListener("pagehide", () => delete window.isLeft); window.isLeft = true`)
	act()
	b.awaitScript(`!window.isLeft && document.readyState === "complete" && !document.querySelector("[data-working]")`)
	b.check()
}

// AwaitWork waits for the page that shows a job's progress.
func (b *Browser) AwaitWork() {
	b.t.Helper()
	b.awaitScript(`document.readyState === "complete" && !!document.querySelector("[data-working]")`)
	b.check()
}

// Open goes to an address.
func (b *Browser) Open(address string) {
	b.t.Helper()
	b.Leaving(func() { b.do(chromedp.Navigate(address)) })
}

// Back presses the back button.
func (b *Browser) Back() {
	b.t.Helper()
	b.Leaving(func() { Evaluate[bool](b, `setTimeout(() => history.back()); true`) })
}

// Address returns the current page's address.
func (b *Browser) Address() string {
	b.t.Helper()
	return Evaluate[string](b, "location.href")
}

func (b *Browser) clickOn(finder, text string) {
	b.t.Helper()
	at := Evaluate[[2]float64](b, "person.middle(person."+finder+"(%s))", text)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
}

// Press clicks something that stays on the page.
func (b *Browser) Press(text string) {
	b.t.Helper()
	b.clickOn("control", text)
}

// Follow clicks links or buttons that each lead to another page.
func (b *Browser) Follow(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.Leaving(func() { b.Press(text) })
	}
}

// Tick clicks check boxes or radio buttons.
func (b *Browser) Tick(labels ...string) {
	b.t.Helper()
	for _, label := range labels {
		b.clickOn("field", label)
	}
}

// Fill types into a field, in place of what it has.
func (b *Browser) Fill(label, text string) {
	b.t.Helper()
	Evaluate[bool](b, `{ const field = person.field(%s); field.focus(); field.value = "" }; true`, label)
	b.Type(text)
}

// Type sends keys to whatever has the focus.
func (b *Browser) Type(keys string) {
	b.t.Helper()
	keys, endsWithEnter := strings.CutSuffix(keys, "\r")
	if b.do(chromedp.KeyEvent(keys)); !endsWithEnter {
		return
	}
	// KeyEvent would send Enter's character even after a script has prevented it, which no keyboard does.
	for _, enter := range []input.DispatchKeyEventParams{{Type: "keyDown", Text: "\r"}, {Type: "keyUp"}} {
		enter.Key, enter.Code, enter.WindowsVirtualKeyCode = "Enter", "Enter", '\r'
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, enter)
		b.must(err)
	}
}

// Field returns what a field has.
func (b *Browser) Field(label string) string {
	b.t.Helper()
	return Evaluate[string](b, `person.field(%s).value`, label)
}

// Choose picks the option of a list that starts with that text.
func (b *Browser) Choose(label, option string) {
	b.t.Helper()
	Evaluate[bool](b, `person.choose(%s, %s); true`, label, option)
}

// Attach chooses a file with that name and content.
func (b *Browser) Attach(label, name string, content []byte) {
	b.t.Helper()
	path := filepath.Join(b.t.TempDir(), name)
	b.must(os.WriteFile(path, content, 0o600))
	Evaluate[bool](b, `window.chosenField = person.field(%s); true`, label)
	b.do(chromedp.SetUploadFiles(chromedp.JSPath("window.chosenField"), []string{path}))
}

// Downloaded waits for a file whose name has that part, and takes it out of the downloads.
func (b *Browser) Downloaded(part string) (name, content string) {
	b.t.Helper()
	b.await("the download of "+part, func() bool {
		files, _ := os.ReadDir(b.downloads) // it is ours
		for _, file := range files {
			if strings.HasSuffix(file.Name(), ".crdownload") {
				return false
			}
			if strings.Contains(file.Name(), part) {
				name = file.Name()
			}
		}
		return name != ""
	})
	read, err := os.ReadFile(filepath.Join(b.downloads, name))
	b.must(cmp.Or(err, os.Remove(filepath.Join(b.downloads, name))))
	return name, string(read)
}

func (b *Browser) text() string {
	b.t.Helper()
	return strings.Join(strings.Fields(Evaluate[string](b, "document.body.innerText")), " ")
}

// Sees fails unless the page shows each text.
func (b *Browser) Sees(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		if !strings.Contains(b.text(), text) {
			b.must(fmt.Errorf("the page does not show %q", text))
		}
	}
}

// AwaitText waits for a text that a script is yet to show.
func (b *Browser) AwaitText(text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("the text %q", text), func() bool { return strings.Contains(b.text(), text) })
}

// Misses fails if the page shows any of the texts.
func (b *Browser) Misses(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		if strings.Contains(b.text(), text) {
			b.must(fmt.Errorf("the page shows %q", text))
		}
	}
}
