package console

import (
	"html/template"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"dqs/shared/internal/problem"
	"dqs/shared/internal/steward"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// wording is what templates may call.
var wording = template.FuncMap{
	"address":      address,
	"number":       number,
	"count":        count,
	"say":          say,
	"amount":       amount,
	"after":        func(n int) int { return n + 1 },
	"unlessZero":   unlessZero,
	"total":        total,
	"on":           kb.On,
	"note":         describeNote,
	"join":         strings.Join,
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
	"subjectOf":    subjectOf,
	"rejectedOf":   describeRejected,
	"standing":     standing,
	"definition":   describeDefinitionChange,
	"seen":         encodeSeen,
	"quotedList":   text.List,
	"packPair":     pack[[2]string],
	"shortened":    shortened,
}

func number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return number(n) + " " + many
}

// amount words a number that may have decimals, or be left empty.
func amount(number float64) string {
	if number == 0 {
		return ""
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// pageTerms are what the pages call the settings. Advice that cannot be followed here is left out.
var pageTerms = map[problem.Term]string{
	problem.SetHeaderRow:     "set “Header row”",
	problem.SetNoHeader:      "tick “The file has no header”",
	problem.SetDelimiter:     "set “Separator”",
	problem.SetQuote:         "set “Quotes”",
	problem.SetSheet:         "set “Sheet”",
	problem.SetFormat:        "give it that extension",
	problem.MatchLoosely:     "change the columns, and tick “The cells are free text”",
	problem.MustAgree:        "change the columns, and tick “Must agree” for that one",
	problem.KeepPlaceholders: "change the columns, and tick “Keep placeholders”",
	problem.ShowConflicts:    "",
	problem.SetNullText:      "name it under “Words for an empty cell”",
	problem.SetEncoding:      "set “Encoding” to",
	problem.SetDateOrder:     "set “Order of dates”",
	problem.SetDecimalMark:   "set “Decimal mark”",
	problem.HeaderRow:        "“Header row”",
	problem.NoHeader:         "“The file has no header”",
	problem.DateOrder:        "“Order of dates”",
	problem.DecimalMark:      "“Decimal mark”",

	problem.SetTypeNames: "tick “The type column has names”",
	problem.SetCleansed:  "choose the cleansing results of",

	problem.DataType:   "type",
	problem.MinLength:  "shortest length",
	problem.MaxLength:  "longest length",
	problem.Pattern:    "pattern",
	problem.NotPattern: "forbidden pattern",
	problem.Min:        "lowest value",
	problem.Max:        "highest value",
	problem.MinScore:   "the least score",

	problem.SetAllowShrink: "tick “Allow removing more than half”",
	problem.OrRedirect:     ". The console keeps the good rows of a file that is imported here",
	problem.ReadAgain: ". The form still has your change: the review shows theirs, " +
		"and saving again replaces it",
	problem.OrCreateAnew:          "",
	problem.CreateAnew:            "use “New domain” to make another of that name",
	problem.SetCreateOrList:       "use “New domain”",
	problem.NameColumn:            "",
	problem.NameColumnOrHeader:    "",
	problem.NameColumnOrHeaderRow: "",
	problem.WithSynonymsFlag:      "",
	problem.FindOrSet:             "",
	problem.StatusListsDraft:      "",
}

// say words a message as a sentence of a page.
func say(message problem.Message) string {
	var sentence strings.Builder
	for i, part := range message {
		words := part.InTerms(pageTerms)
		if first, size := utf8.DecodeRuneInString(words); i == 0 && size > 0 && part.Kind != problem.Argument {
			words = string(unicode.ToUpper(first)) + words[size:]
		}
		sentence.WriteString(words)
	}
	if sentence.Len() > 0 && !strings.HasSuffix(sentence.String(), ".") {
		sentence.WriteString(".")
	}
	return sentence.String()
}

// meaning is a value's type as a steward thinks of it.
func meaning(v kb.Value) string {
	if v.CorrectTo != "" {
		return "Synonym"
	}
	return v.Type.String()
}

var dataTypeNames = map[kb.DataType]string{
	kb.String: "Text", kb.Integer: "Whole numbers", kb.Decimal: "Decimal numbers", kb.Date: "Dates",
}

// A notice says what the previous page did.
// The address carries only the notice's code, so that a link cannot make the console show arbitrary text.
const noticeKey = "done"

type notice struct{ Tone, Text string }

var notices = map[string]notice{
	"saved":     {"good", "Saved in the draft. Other systems see it once it is published."},
	"unchanged": {"plain", "Nothing needed changing."},
	"created":   {"good", "The domain is ready for its first values."},
	"sample":    {"good", "The sample data is in the draft. Look through it, and publish it."},
	"published": {"good", "The new version is published."},
	"same":      {"plain", "The published version already has that content, so no new one was made."},
	"discarded": {"good", "The changes are discarded."},
	"decided":   {"good", "What you decided holds from now on, and every run keeps it."},
	"parted": {"good", "The ticked records are now an entity of their own, and every run keeps that. " +
		"These are the others."},
	"joined":    {"good", "The two entities are now this one, and every run keeps that."},
	"withdrawn": {"good", "The decision is withdrawn, and the records are matched again."},
	"deleted":   {"good", "The knowledge base is deleted."},
	"moved":     {"warn", "The draft has changed since you began to review it. This is how it is now."},
}

func (f frame) Notice() notice { return notices[f.v.query.Get(noticeKey)] }

func noticeOf(saved steward.Saved) string {
	if saved.Changed {
		return "saved"
	}
	return "unchanged"
}
