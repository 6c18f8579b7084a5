package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
	"unicode/utf8"

	"dqs/shared/catalog"
	"dqs/shared/kb"
)

// page collects text for people. A tab separates aligned columns.
type page struct{ w io.Writer }

// line treats every argument as untrusted text, since a value of any type may contain a user's text.
func (p page) line(format string, args ...any) {
	shown := make([]any, len(args))
	for i, arg := range args {
		shown[i] = inertArgument{arg}
	}
	_, _ = fmt.Fprintf(p.w, format+"\n", shown...) // the flush reports a failure
}

// cells is a line of a table whose columns are not known beforehand.
func (p page) cells(cells []string) {
	shown := make([]string, len(cells))
	for i, cell := range cells {
		shown[i] = inert(cell)
	}
	_, _ = fmt.Fprintln(p.w, strings.Join(shown, "\t")) // the flush reports a failure
}

func (p page) table(rows func(page)) {
	aligned := tabwriter.NewWriter(p.w, 0, 0, 2, ' ', 0)
	rows(page{aligned})
	_ = aligned.Flush()
}

// report prints a result on standard output: as JSON, or as describe words it.
func report[T any](a *app, result T, describe func(page)) error {
	return reportTo(os.Stdout, a, result, describe)
}

func reportTo[T any](w io.Writer, a *app, result T, describe func(page)) error {
	out := bufio.NewWriter(w)
	if a.JSON {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(result); err != nil {
			return err
		}
	} else {
		describe(page{out})
	}
	return out.Flush()
}

func warn(message string) { fmt.Fprintln(os.Stderr, "warning:", inert(message)) }

// warnings shows the importer's log as plain lines.
type warnings struct{}

func (w warnings) WithAttrs([]slog.Attr) slog.Handler { return w }

func (w warnings) WithGroup(string) slog.Handler { return w }

func (warnings) Enabled(context.Context, slog.Level) bool { return true }

func (warnings) Handle(_ context.Context, record slog.Record) error {
	warn(record.Message)
	return nil
}

var passwords = regexp.MustCompile(`(://[^:/\s]*:)\S+(@)|((?i:password|pwd)=)[^;&\s]+`)

// hidePasswords covers a URL that was typed in the wrong place and is echoed back.
func hidePasswords(message string) string { return passwords.ReplaceAllString(message, "$1$3***$2") }

// inertArgument is formatted as its value would be, and then made inert.
type inertArgument struct{ value any }

func (a inertArgument) Format(out fmt.State, verb rune) {
	formatted := fmt.Sprintf(fmt.FormatString(out, verb), a.value)
	_, _ = io.WriteString(out, inert(formatted)) // into fmt's own buffer
}

// inert escapes whatever could move a terminal's cursor, break a table or turn a line around.
func inert(s string) string {
	isActive := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
	if utf8.ValidString(s) && !strings.ContainsFunc(s, isActive) {
		return s
	}
	var shown strings.Builder
	for _, r := range s {
		if isActive(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

var plainWord = regexp.MustCompile(`^[\pL\pN_.-]+$`)

// shellWord quotes a name for a command that we suggest.
func shellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

func when(moment time.Time) string { return moment.Format("2006-01-02 15:04:05Z") }

func describeValue(v *kb.Value) string {
	described := fmt.Sprintf("%q (%s)", v.Text, v.Type)
	if v.CorrectTo != "" {
		described = fmt.Sprintf("%q -> %q", v.Text, v.CorrectTo)
	}
	if v.Pinned {
		return described + ", pinned"
	}
	return described
}

func describeKept(k kb.Kept) string {
	switch {
	case k.After == nil:
		return "= " + describeValue(k.InFile) + " is left out, since its leading value is pinned as wrong"
	case k.InFile == nil:
		return "= " + describeValue(k.After) + " stays, though the file does not have it"
	}
	return "= " + describeValue(k.After) + ", though the file has " + describeValue(k.InFile)
}

func describeChange(c kb.Change) string {
	switch {
	case c.Before == nil:
		return "+ " + describeValue(c.After)
	case c.After == nil:
		return "- " + describeValue(c.Before)
	}
	return "~ " + describeValue(c.After) + ", was " + describeValue(c.Before)
}

func describeCounts(c kb.ValueCounts) string {
	described := fmt.Sprintf("%d added, %d changed, %d removed", c.Added, c.Changed, c.Removed)
	if c.Kept > 0 {
		described += fmt.Sprintf(", %d kept by pins", c.Kept)
	}
	if c.Dismissed > 0 {
		described += fmt.Sprintf(", %d dismissed", c.Dismissed)
	}
	if c.Undismissed > 0 {
		described += fmt.Sprintf(", %d no longer dismissed", c.Undismissed)
	}
	return described
}

func describePublication(p kb.Publication) string {
	if p.Published {
		return fmt.Sprintf("Published version %d.", p.Version)
	}
	return "Not published: " + p.Reason + "."
}

func (p page) imports(imports []catalog.Import) {
	p.table(func(t page) {
		t.line("  IMPORT\tAT\tBY\tDOMAIN\tMODE\tSTATE\tVALUES\tREJECTED\tSOURCE")
		for _, i := range imports {
			state := string(i.State)
			if i.Publication.Published {
				state += " in " + strconv.Itoa(i.Publication.Version)
			}
			t.line("  %s\t%s\t%s\t%s\t%s\t%s\t+%d ~%d -%d\t%d\t%s",
				i.ImportID, when(i.At), i.By, i.Domain, i.Mode, state,
				i.Values.Added, i.Values.Changed, i.Values.Removed, i.Rows.Rejected, i.Source)
		}
	})
}
