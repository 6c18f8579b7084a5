package problem

// Term is a part of a Message that names a setting or a command. Its value is what a user of the command
// or the functions reads. The console has other words for it, since its fields have other names.
type Term string

// The settings that say how a file is read.
const (
	SetHeaderRow   Term = "set header_row"
	SetDelimiter   Term = "set delimiter"
	SetQuote       Term = "set quote"
	SetSheet       Term = "set sheet"
	SetFormat      Term = "set format"
	SetNullText    Term = "set null_text"
	SetEncoding    Term = "set encoding:"
	SetDateOrder   Term = "set date_order to dmy or mdy"
	SetDecimalMark Term = `set decimal_mark to "." or ","`
	HeaderRow      Term = "header_row"
	NoHeader       Term = "no_header"
	DateOrder      Term = "date_order"
	DecimalMark    Term = "decimal_mark"
)

// The keys of a definition.
const (
	DataType   Term = "data_type"
	MinLength  Term = "min_length"
	MaxLength  Term = "max_length"
	Pattern    Term = "pattern"
	NotPattern Term = "not_pattern"
	Min        Term = "min"
	Max        Term = "max"
	MinScore   Term = "min_score"
)

// Advice that holds only for someone who writes settings or commands.
const (
	SetAllowShrink        Term = "set allow_shrink"
	OrRedirect            Term = ", or set on_error to redirect"
	OrCreateAnew          Term = ", or set create to make a new domain of that name"
	CreateAnew            Term = "set create to make a new domain of that name"
	SetCreateOrList       Term = "set create, or list the domain in the settings file"
	NameColumn            Term = ". Name the column to read"
	NameColumnOrHeader    Term = ". Name the column to read, or set no_header or header_row"
	NameColumnOrHeaderRow Term = ": name the column to read, or set header_row to the header's line"
	WithSynonymsFlag      Term = " (--with-synonyms)"
	FindOrSet             Term = ": look it up with find, or add it with set"
	StatusListsDraft      Term = ": dqs status lists the draft's"
)
