package kb

import "cmp"

// Settings say how to import a file. A zero field is unset, and falls through
// to the next layer (see Over) and at last to its default.
type Settings struct {
	Value     Column  `json:"value,omitempty" yaml:"value"`
	Type      Column  `json:"type,omitempty" yaml:"type"`
	Synonym   Columns `json:"synonym,omitempty" yaml:"synonym"`
	CorrectTo Column  `json:"correct_to,omitempty" yaml:"correct_to"`

	Format    Format `json:"format,omitempty" yaml:"format"`
	Delimiter string `json:"delimiter,omitempty" yaml:"delimiter"`
	Encoding  string `json:"encoding,omitempty" yaml:"encoding"`
	Sheet     string `json:"sheet,omitempty" yaml:"sheet"`
	NoHeader  *bool  `json:"no_header,omitempty" yaml:"no_header"`
	Wide      *bool  `json:"wide,omitempty" yaml:"wide"`
	Raw       *bool  `json:"raw,omitempty" yaml:"raw"`

	Mode        Mode    `json:"mode,omitempty" yaml:"mode"`
	OnError     OnError `json:"on_error,omitempty" yaml:"on_error"`
	Publish     Policy  `json:"publish,omitempty" yaml:"publish"`
	Create      *bool   `json:"create,omitempty" yaml:"create"`
	AllowShrink *bool   `json:"allow_shrink,omitempty" yaml:"allow_shrink"`
	DryRun      *bool   `json:"dry_run,omitempty" yaml:"dry_run"`
	LogWarnings *bool   `json:"log_warnings,omitempty" yaml:"log_warnings"`

	DataType    DataType    `json:"data_type,omitempty" yaml:"data_type"`
	DateOrder   DateOrder   `json:"date_order,omitempty" yaml:"date_order"`
	DecimalMark DecimalMark `json:"decimal_mark,omitempty" yaml:"decimal_mark"`
	Rules       *Rules      `json:"rules,omitempty" yaml:"rules"`

	// An import's id hashes this struct's JSON, so new keys come last, and are left out while unset.
	NullText   Words `json:"null_text,omitempty" yaml:"null_text"`
	Quote      Quote `json:"quote,omitempty" yaml:"quote"`
	HeaderRow  int   `json:"header_row,omitempty" yaml:"header_row"`
	Pin        *bool `json:"pin,omitempty" yaml:"pin"`
	IgnorePins *bool `json:"ignore_pins,omitempty" yaml:"ignore_pins"`

	// An empty list that is not nil clears the list in the domain's definition.
	Ignore     Words `json:"ignore,omitzero" yaml:"ignore"` // of Differences
	Terms      Words `json:"terms,omitzero" yaml:"terms"`
	OutputCase Case  `json:"output_case,omitempty" yaml:"output_case"`
	Fields     Words `json:"fields,omitzero" yaml:"fields"`

	Rewrite  []Rewrite `json:"rewrite,omitzero" yaml:"rewrite"`
	Open     *bool     `json:"open,omitempty" yaml:"open"`
	Optional Words     `json:"optional,omitzero" yaml:"optional"`

	// Cleansed marks the file as holding cleansing results, and names the column whose results are learned.
	Cleansed         Column `json:"cleansed,omitempty" yaml:"cleansed"`
	TypeNames        *bool  `json:"type_names,omitempty" yaml:"type_names"`
	SynonymSeparator string `json:"synonym_separator,omitempty" yaml:"synonym_separator"`

	// CreateImplied says that Create is true only because the domain is listed. Config.For sets it,
	// so clear it if you then set Create yourself. It is no part of an import's id.
	CreateImplied bool `json:"create_implied,omitempty" yaml:"-"`
}

// Over returns s with its unset fields taken from base.
func (s Settings) Over(base Settings) Settings {
	if s.Value == "" { // a layer that names the value's column has a plain list in mind
		s.Cleansed = cmp.Or(s.Cleansed, base.Cleansed)
	}
	s.Value = cmp.Or(s.Value, base.Value)
	s.Type = cmp.Or(s.Type, base.Type)
	if len(s.Synonym) == 0 {
		s.Synonym = base.Synonym
	}
	s.CorrectTo = cmp.Or(s.CorrectTo, base.CorrectTo)
	s.Format = cmp.Or(s.Format, base.Format)
	s.Delimiter = cmp.Or(s.Delimiter, base.Delimiter)
	s.Encoding = cmp.Or(s.Encoding, base.Encoding)
	s.Sheet = cmp.Or(s.Sheet, base.Sheet)
	// These two exclude each other, so a layer that sets one hides the other.
	if s.HeaderRow == 0 && !On(s.NoHeader) {
		s.NoHeader = cmp.Or(s.NoHeader, base.NoHeader)
		s.HeaderRow = base.HeaderRow
	}
	s.Wide = cmp.Or(s.Wide, base.Wide)
	s.Raw = cmp.Or(s.Raw, base.Raw)
	s.Mode = cmp.Or(s.Mode, base.Mode)
	s.OnError = cmp.Or(s.OnError, base.OnError)
	s.Publish = cmp.Or(s.Publish, base.Publish)
	if s.Create == nil {
		s.Create, s.CreateImplied = base.Create, base.CreateImplied
	}
	s.AllowShrink = cmp.Or(s.AllowShrink, base.AllowShrink)
	s.DryRun = cmp.Or(s.DryRun, base.DryRun)
	s.LogWarnings = cmp.Or(s.LogWarnings, base.LogWarnings)
	s.DataType = cmp.Or(s.DataType, base.DataType)
	s.DateOrder = cmp.Or(s.DateOrder, base.DateOrder)
	s.DecimalMark = cmp.Or(s.DecimalMark, base.DecimalMark)
	s.Rules = cmp.Or(s.Rules, base.Rules)
	s.NullText = s.NullText.over(base.NullText)
	s.Quote = cmp.Or(s.Quote, base.Quote)
	s.Pin = cmp.Or(s.Pin, base.Pin)
	s.IgnorePins = cmp.Or(s.IgnorePins, base.IgnorePins)
	s.Ignore = s.Ignore.over(base.Ignore)
	s.Terms = s.Terms.over(base.Terms)
	s.OutputCase = cmp.Or(s.OutputCase, base.OutputCase)
	s.Fields = s.Fields.over(base.Fields)
	if s.Rewrite == nil {
		s.Rewrite = base.Rewrite
	}
	s.Open = cmp.Or(s.Open, base.Open)
	s.Optional = s.Optional.over(base.Optional)
	s.TypeNames = cmp.Or(s.TypeNames, base.TypeNames)
	s.SynonymSeparator = cmp.Or(s.SynonymSeparator, base.SynonymSeparator)
	return s
}

// SetsCreate reports whether create is explicitly true, and not only implied because the domain is listed.
func (s Settings) SetsCreate() bool { return On(s.Create) && !s.CreateImplied }

// On reports whether one of the Settings' switches is set, and true.
func On(setting *bool) bool { return setting != nil && *setting }
