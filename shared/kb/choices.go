package kb

import (
	"encoding/json"
	"slices"
	"strings"
)

// Mode is what an import does with the values that are already stored.
type Mode string

// The modes.
const (
	Add     Mode = "add"
	Update  Mode = "update"
	Remove  Mode = "remove"
	Replace Mode = "replace"

	// These mark the other entries of the history. No import can have them.
	Rollback Mode = "rollback"
	Edit     Mode = "edit"
	Define   Mode = "define"
	Rename   Mode = "rename"
	Drop     Mode = "drop"
	Load     Mode = "load"
)

// OnError is what an import does when it rejects a row.
type OnError string

// The error modes.
const (
	Fail     OnError = "fail"
	Ignore   OnError = "ignore"
	Redirect OnError = "redirect"
)

// Policy says after which outcomes an import is published.
type Policy string

// The publish policies.
const (
	NoErrors Policy = "no-errors"
	Always   Policy = "always"
	Never    Policy = "never"
)

// Publishes reports whether the policy releases an import with that outcome.
func (p Policy) Publishes(outcome Outcome) bool {
	return outcome == Clean && p != Never || outcome == Errors && p == Always
}

// DataType is the kind of a domain's Correct values.
type DataType string

// The data types.
const (
	String  DataType = "string"
	Integer DataType = "integer"
	Decimal DataType = "decimal"
	Date    DataType = "date"
)

// DateOrder settles dates such as 01/02/2024.
type DateOrder string

// The date orders.
const (
	DMY DateOrder = "dmy"
	MDY DateOrder = "mdy"
	YMD DateOrder = "ymd"
)

// DecimalMark settles numbers such as 1,234.
type DecimalMark string

// The decimal marks.
const (
	Point DecimalMark = "."
	Comma DecimalMark = ","
)

// Quote says what quotes mean in delimited text.
// Unset means DoubleQuote, except that a file fails if it appears to be quoted in one of the other ways.
type Quote string

// The ways of quoting.
const (
	DoubleQuote    Quote = "double"    // "27"" TV"
	BackslashQuote Quote = "backslash" // "27\" TV"
	NoQuote        Quote = "none"      // quotes are text
)

// Format is a file format. CSV covers every separator, and JSON is an array.
type Format string

// The formats.
const (
	CSV     Format = "csv"
	TSV     Format = "tsv"
	XLSX    Format = "xlsx"
	JSONL   Format = "jsonl"
	JSON    Format = "json"
	Parquet Format = "parquet"
)

// UnmarshalText accepts a mode's name.
func (m *Mode) UnmarshalText(text []byte) error {
	return choose(m, text, "a mode", nil, Add, Update, Remove, Replace)
}

// UnmarshalJSON also accepts the modes that only the history has.
func (m *Mode) UnmarshalJSON(data []byte) error {
	name := string(*m) // which null leaves as it is
	if err := json.Unmarshal(data, &name); err != nil {
		return err
	}
	if slices.Contains([]Mode{Rollback, Edit, Define, Rename, Drop, Load}, Mode(name)) {
		*m = Mode(name)
		return nil
	}
	return m.UnmarshalText([]byte(name))
}

// UnmarshalText accepts an error mode's name or its SSIS label.
func (o *OnError) UnmarshalText(text []byte) error {
	labels := map[string]OnError{
		"fail-component": Fail, "ignore-failure": Ignore, "redirect-rows-to-error-output": Redirect,
	}
	return choose(o, text, "an error mode", labels, Fail, Ignore, Redirect)
}

// UnmarshalText accepts a policy's name or its SSIS label.
func (p *Policy) UnmarshalText(text []byte) error {
	labels := map[string]Policy{
		"always-publish": Always, "never-publish": Never, "publish-when-there-is-no-error": NoErrors,
	}
	return choose(p, text, "a publish policy", labels, NoErrors, Always, Never)
}

// UnmarshalText accepts a data type's name.
func (d *DataType) UnmarshalText(text []byte) error {
	return choose(d, text, "a data type", nil, String, Integer, Decimal, Date)
}

// UnmarshalText accepts a date order's name.
func (d *DateOrder) UnmarshalText(text []byte) error {
	return choose(d, text, "a date order", nil, DMY, MDY, YMD)
}

// UnmarshalText accepts the mark or its name.
func (d *DecimalMark) UnmarshalText(text []byte) error {
	return choose(d, text, "a decimal mark", map[string]DecimalMark{"point": Point, "comma": Comma}, Point, Comma)
}

// UnmarshalText accepts the name of a way of quoting.
func (q *Quote) UnmarshalText(text []byte) error {
	return choose(q, text, "a way of quoting", nil, DoubleQuote, BackslashQuote, NoQuote)
}

// UnmarshalText accepts a format's name.
func (f *Format) UnmarshalText(text []byte) error {
	return choose(f, text, "a format", map[string]Format{"ndjson": JSONL}, CSV, TSV, XLSX, JSONL, JSON, Parquet)
}

// choose ignores case and takes a space or "_" for "-". Empty text is unset.
func choose[T ~string](target *T, text []byte, what string, aliases map[string]T, choices ...T) error {
	name := strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(strings.TrimSpace(string(text))))
	if alias, ok := aliases[name]; ok {
		name = string(alias)
	}
	if name == "" || slices.Contains(choices, T(name)) {
		*target = T(name)
		return nil
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = `"` + string(choice) + `"`
	}
	unknown := Problemf(BadSettings, "%.80q is not %s: use one of %s", text, what, strings.Join(quoted, ", "))
	return WithReason("bad-request", unknown)
}
