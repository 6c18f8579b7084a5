package console

import (
	"html/template"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"dqs/shared/catalog"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/kb"
)

// wording is what templates may call.
var wording = template.FuncMap{
	"address":      address,
	"number":       number,
	"count":        count,
	"sentence":     sentence,
	"amount":       amount,
	"after":        func(n int) int { return n + 1 },
	"unlessZero":   unlessZero,
	"causeOf":      causeOf,
	"total":        total,
	"on":           kb.On,
	"note":         describeNote,
	"lower":        strings.ToLower,
	"byDomain":     byDomain,
	"choices":      choices,
	"plainChoices": plainChoices,
	"itoa":         strconv.Itoa,
	"moment":       func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	"iso":          func(t time.Time) string { return t.UTC().Format(time.RFC3339) },
	"meaning":      meaning,
	"dataType":     func(t kb.DataType) string { return dataTypeNames[t] },
	"titleOf":      titleOf,
	"standing":     standing,
	"definition":   describeDefinitionChange,
	"seen":         encodeSeen,
}

func number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return number(n) + " " + many
}

// quoted matches users' text in a message.
var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// settingNames turn what the command line says into what the pages do.
var settingNames = strings.NewReplacer(
	"set allow_shrink", "tick “Allow removing more than half”",
	"set null_text", "name it under “Words for an empty cell”",
	"set header_row", "set “Header row”",
	"set no_header", "tick “The file has no header”",
	"set delimiter", "set “Separator”",
	"set encoding: ", "set “Encoding” to ",
	"set encoding", "set “Encoding”",
	"set sheet", "choose a sheet",
	"set date_order", "set “Order of dates”",
	"set decimal_mark", "set “Decimal mark”",
	"set create", "use “New domain”",
	"or set on_error to redirect", "here if you want to keep its good rows",
	"set quote", "set “Quotes”",
	"not_pattern", "forbidden pattern",
	"set format", "give it that extension",
	"data_type", "type",
	"min_score", "the least score",
	"min_length", "shortest length",
	"max_length", "longest length",
	" (--with-synonyms)", "",
	": look it up with find, or add it with set", "",
	": dqs status lists the draft's", "",
)

// sentence words one of our messages for a page, and leaves users' text in it alone.
func sentence(message string) string {
	if message == "" {
		return ""
	}
	var worded strings.Builder
	from := 0
	for _, span := range quoted.FindAllStringIndex(message, -1) {
		worded.WriteString(settingNames.Replace(message[from:span[0]]) + message[span[0]:span[1]])
		from = span[1]
	}
	worded.WriteString(settingNames.Replace(message[from:]))
	message = strings.TrimSuffix(worded.String(), ".") + "."

	// It may start with a file's name or an address, whose case is not ours to change.
	if word, _, _ := strings.Cut(message, " "); strings.ContainsAny(word, ".@/") {
		return message
	}
	first, size := utf8.DecodeRuneInString(message)
	return string(unicode.ToUpper(first)) + message[size:]
}

// meaning is a value's type as a steward thinks of it.
func meaning(v kb.Value) string {
	if v.CorrectTo != "" {
		return "Synonym"
	}
	return v.Type.String()
}

var dataTypeNames = map[kb.DataType]string{kb.String: "Text", kb.Integer: "Whole numbers", kb.Decimal: "Decimal numbers", kb.Date: "Dates"}

var editNames = strings.NewReplacer("value set ", "Set ", "value remove ", "Remove ", "value rename ", "Rename ",
	"value merge ", "Merge ", "value unpin ", "Unpin ", "domain rename ", "Rename the domain ", "domain drop ", "Delete the domain ")

// titleOf says in a few words what an entry of the ledger is.
func titleOf(i catalog.Import) string {
	file := i.Source[strings.LastIndexAny(i.Source, `/\`)+1:]
	switch i.Mode {
	case kb.Edit, kb.Rename, kb.Drop:
		verb, rest, _ := strings.Cut(i.Source, `"`)
		if rest == "" {
			return i.Source
		}
		return editNames.Replace(verb) + `"` + rest
	case kb.Define:
		if kind, policy := definition.OfStoredName(i.Domain); kind == definition.PolicyKind {
			return "Matching policy " + policy
		}
		return "Settings of " + i.Domain
	case kb.Load:
		return "Load of " + i.Source
	case kb.Rollback:
		return "Rollback to " + i.Source
	}
	if original, _, isRejects := strings.Cut(file, ".rejected-"); isRejects {
		return "Mended rows of " + original
	}
	if file == "-" {
		return "Standard input"
	}
	return file
}

var policyNote = regexp.MustCompile(`^policy \S+ of import \S+$`)

// describeNote words those of a version that nobody gave one.
func describeNote(note string) string {
	switch {
	case policyNote.MatchString(note):
		return "Published automatically"
	case note == "publish task":
		return "Published with no note"
	}
	return strings.Replace(note, "rollback to version", "Rollback to version", 1)
}

// stand is where an entry is, and why.
type stand struct{ Label, Tone, Why string }

func standing(i catalog.Import) stand {
	switch i.State {
	case kb.StateHeld:
		if i.Rows.Rejected > 0 {
			return stand{"Needs review", "warn", count(i.Rows.Rejected, "row was", "rows were") + " rejected."}
		}
		return stand{"Needs review", "warn", "It is not published until someone has looked at it."}
	case kb.StatePending:
		return stand{"Waiting", "plain", "It goes out with the next version."}
	case kb.StatePublished:
		return stand{"In version " + strconv.Itoa(i.Publication.Version), "good", ""}
	case kb.StateFailed:
		return stand{"Failed", "bad", sentence(causeOf(i.Result))}
	case kb.StateUnchanged:
		return stand{"No change", "plain", ""}
	case kb.StateDiscarded:
		return stand{"Discarded", "plain", sentence(i.Publication.Reason)}
	}
	return stand{"Skipped", "plain", sentence(i.Publication.Reason)}
}

// causeOf is a failure without its file's name, which the page has.
func causeOf(result kb.Result) string { return strings.TrimPrefix(result.Error, result.Source+": ") }

// A notice tells of what the page before did. Its address has only the code, so that no link can put words in our mouth.
const noticeKey = "done"

var notices = map[string]string{
	"saved":     "Saved in the draft. Other systems see it once it is published.",
	"unchanged": "Nothing needed changing.",
	"created":   "The domain is ready for its first values.",
	"sample":    "The sample data is in the draft. Look through it, and publish it.",
	"published": "The new version is published.",
	"same":      "The published version already has that content, so no new one was made.",
	"discarded": "The changes are discarded.",
	"moved":     "The draft has changed since you began to review it. This is how it is now.",
}

func (f frame) Notice() string { return notices[f.v.query.Get(noticeKey)] }

func noticeOf(result kb.Result) string {
	if result.Values.Total() == 0 && !result.DefinitionChanged {
		return "unchanged"
	}
	return "saved"
}
