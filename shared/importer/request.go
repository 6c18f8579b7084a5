package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"log/slog"
	"time"

	"dqs/shared/internal/extra"
	"dqs/shared/internal/knowledge/definition"
	"dqs/shared/internal/knowledge/ledger"
	"dqs/shared/internal/table"
	"dqs/shared/internal/table/formats"
	"dqs/shared/internal/text"
	"dqs/shared/kb"
)

// Request is one import.
type Request struct {
	// ID names the import; it is random if empty. An import whose ID is in the
	// ledger is a repeat, and returns the recorded result.
	ID string
	// Rerun lets a repeat run again if the recorded import failed or was discarded.
	Rerun bool

	KnowledgeBase string
	Domain        string
	Settings      kb.Settings
	// Listed are the domains in the settings file. An error names them if the domain was mistyped.
	Listed []string
	// Invalid is a kb.Problem that the caller met while it put the request
	// together. The import is recorded as failed for that reason.
	Invalid error

	Source  Source
	Rejects RejectsSink
	Actor   string // who brought the file
	Event   *Event // set if a notification brought it, which may be late

	// IfDraft, if set, is the id that the draft must have.
	// Otherwise the error is a kb.Conflict, and nothing is recorded.
	IfDraft string

	RejectsWithoutBOM bool // unless an encoding is set

	PreviewLimit  int              // the most changes, and rejected rows, that a dry run lists; 0 for all
	Log           *slog.Logger     // for warnings; nil for none
	StreamPreview kb.PreviewStream // nil for Result.Preview

	optionsSlot
}

type optionsSlot = extra.Slot[extra.Import]

// Event says when a notification happened, so that notifications can be put in order.
type Event struct {
	Time      time.Time
	Sequencer string // hexadecimal, and comparable only for the same source
}

// RejectsFile describes a rejects file to be stored.
type RejectsFile struct {
	KnowledgeBase string
	Domain        string
	Name          string // the default name
}

// RejectsSink stores what write produces, whole or not at all, and returns its
// location. A retry calls it again with the same name.
type RejectsSink func(ctx context.Context, file RejectsFile, write func(io.Writer) error) (location string, err error)

// DeriveID returns the same import id whenever it is given the same things.
func DeriveID(knowledgeBase, domain string, settings kb.Settings, identity ...string) string {
	settings.CreateImplied = false // released ids were hashed without it
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	_ = encoder.Encode(
		append([]string{text.Key(text.Normalize(knowledgeBase)), text.Key(text.Normalize(domain))}, identity...))
	_ = encoder.Encode(settings) // neither these types nor a hash can fail
	return hex.EncodeToString(hash.Sum(nil))[:ledger.IDLength]
}

// completed returns the request with its defaults, and with the first thing
// that is wrong with it in Invalid.
func (r Request) completed() Request {
	r.ID = cmp.Or(r.ID, ledger.NewID())
	r.KnowledgeBase = text.Normalize(r.KnowledgeBase)
	r.Domain = text.Normalize(r.Domain)
	r.Log = cmp.Or(r.Log, slog.New(slog.DiscardHandler))
	badSettings := checkSettings(&r.Settings)
	r.Settings = r.Settings.Over(kb.Settings{Mode: kb.Add, OnError: kb.Fail, Publish: kb.NoErrors})
	r.Invalid = cmp.Or(r.Invalid, definition.CheckName("knowledge base", r.KnowledgeBase),
		definition.CheckName("domain", r.Domain), badSettings)
	return r
}

// checkSettings matters for settings built in Go, which no parser has checked.
func checkSettings(s *kb.Settings) error {
	_, badDefinition := definition.PatchOf(*s)
	return cmp.Or(
		formats.Check(table.OptionsFor("", *s)),
		reparse(&s.Mode),
		reparse(&s.OnError),
		reparse(&s.Publish),
		reparse(&s.DataType),
		reparse(&s.DateOrder),
		reparse(&s.DecimalMark),
		reparse(&s.Format),
		reparse(&s.Quote),
		badDefinition,
	)
}

// choice is a pointer to a setting that has a few possible names.
type choice[T any] interface {
	*T
	UnmarshalText(text []byte) error
}

// reparse gives a setting its usual spelling.
// It clears an unknown value, because the history could not be decoded if that value reached the ledger.
func reparse[T ~string, P choice[T]](setting P) error {
	given := *setting
	*setting = ""
	return setting.UnmarshalText([]byte(given))
}
