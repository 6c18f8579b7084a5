package problem

// Term is a part of a Message that names a setting or a command. Each front end has its own words for it.
// Its value is stored, and so never changes.
type Term string

// The settings that say how a file is read.
const (
	SetHeaderRow   Term = "set-header-row"
	SetNoHeader    Term = "set-no-header"
	SetDelimiter   Term = "set-delimiter"
	SetQuote       Term = "set-quote"
	SetSheet       Term = "set-sheet"
	SetFormat      Term = "set-format"
	SetNullText    Term = "set-null-text"
	SetEncoding    Term = "set-encoding"
	SetDateOrder   Term = "set-date-order"
	SetDecimalMark Term = "set-decimal-mark"
	HeaderRow      Term = "header-row"
	NoHeader       Term = "no-header"
	DateOrder      Term = "date-order"
	DecimalMark    Term = "decimal-mark"
	SetTypeNames   Term = "set-type-names"
	SetCleansed    Term = "set-cleansed"
)

// The keys of a definition.
const (
	DataType   Term = "data-type"
	MinLength  Term = "min-length"
	MaxLength  Term = "max-length"
	Pattern    Term = "pattern"
	NotPattern Term = "not-pattern"
	Min        Term = "min"
	Max        Term = "max"
	MinScore   Term = "min-score"
)

// Advice that holds only for someone who writes settings or commands.
const (
	SetAllowShrink        Term = "set-allow-shrink"
	OrRedirect            Term = "or-redirect"
	OrCreateAnew          Term = "or-create-anew"
	CreateAnew            Term = "create-anew"
	SetCreateOrList       Term = "set-create-or-list"
	NameColumn            Term = "name-column"
	NameColumnOrHeader    Term = "name-column-or-header"
	NameColumnOrHeaderRow Term = "name-column-or-header-row"
	WithSynonymsFlag      Term = "with-synonyms-flag"
	FindOrSet             Term = "find-or-set"
	ReadAgain             Term = "read-again"
	StatusListsDraft      Term = "status-lists-draft"
)

// The options of matching.
const (
	MatchLoosely     Term = "match-loosely"
	MustAgree        Term = "must-agree"
	KeepPlaceholders Term = "keep-placeholders"
	ShowConflicts    Term = "show-conflicts"
	Rematch          Term = "rematch"
	AllowShrink      Term = "allow-shrink"
)

// String returns what a user of the command or the functions reads.
func (t Term) String() string { return commandWords[t] }

var commandWords = map[Term]string{
	SetHeaderRow:          "set header_row",
	SetNoHeader:           "set no_header",
	SetDelimiter:          "set delimiter",
	SetQuote:              "set quote",
	SetSheet:              "set sheet",
	SetFormat:             "set format",
	SetNullText:           "set null_text",
	SetEncoding:           "set encoding:",
	SetDateOrder:          "set date_order to dmy or mdy",
	SetDecimalMark:        `set decimal_mark to "." or ","`,
	HeaderRow:             "header_row",
	NoHeader:              "no_header",
	DateOrder:             "date_order",
	DecimalMark:           "decimal_mark",
	SetTypeNames:          "set type_names",
	SetCleansed:           "set cleansed to",
	DataType:              "data_type",
	MinLength:             "min_length",
	MaxLength:             "max_length",
	Pattern:               "pattern",
	NotPattern:            "not_pattern",
	Min:                   "min",
	Max:                   "max",
	MinScore:              "min_score",
	SetAllowShrink:        "set allow_shrink",
	OrRedirect:            ", or set on_error to redirect",
	OrCreateAnew:          ", or set create to make a new domain of that name",
	CreateAnew:            "set create to make a new domain of that name",
	SetCreateOrList:       "set create, or list the domain in the settings file",
	NameColumn:            ". Name the column to read",
	NameColumnOrHeader:    ". Name the column to read, or set no_header or header_row",
	NameColumnOrHeaderRow: ": name the column to read, or set header_row to the header's line",
	WithSynonymsFlag:      " (--with-synonyms)",
	FindOrSet:             ": look it up with find, or add it with set",
	ReadAgain:             ": look at it as it is now",
	MatchLoosely:          "use --loose",
	MustAgree:             "name the column with --must-agree",
	KeepPlaceholders:      "use --keep-placeholders",
	ShowConflicts:         " (--conflicts shows which)",
	Rematch:               "--rematch",
	AllowShrink:           "--allow-shrink",
	StatusListsDraft:      ": dqs status lists the draft's",
}
