package kb

// Definition is what a domain is, apart from its values. It is versioned as
// they are.
type Definition struct {
	DataType DataType `json:"dataType" yaml:"data_type"`
	Rules    Rules    `json:"rules" yaml:"rules,omitempty"`

	Ignore []Difference `json:"ignore,omitempty" yaml:"ignore,omitempty,flow"`
	// Terms are the domains whose synonyms are replaced inside values.
	Terms      []string `json:"terms,omitempty" yaml:"terms,omitempty,flow"`
	OutputCase Case     `json:"outputCase,omitempty" yaml:"output_case,omitempty"`
	// Fields are the domains that a composite combines.
	Fields []string `json:"fields,omitempty" yaml:"fields,omitempty,flow"`

	Rewrite []Rewrite `json:"rewrite,omitempty" yaml:"rewrite,omitempty"`
	// Open says that the list is not meant to be complete.
	Open bool `json:"open,omitempty" yaml:"open,omitempty"`
	// Optional are the fields that may be blank in a combination.
	Optional []string `json:"optional,omitempty" yaml:"optional,omitempty,flow"`

	Matching []MatchingRule `json:"matching,omitempty" yaml:"-"` // all that a matching policy has
}

// Rewrite is a replacement that cleansing makes in a cell which it does not know as it stands.
type Rewrite struct {
	Find    string `json:"find" yaml:"find"`       // a regular expression
	Replace string `json:"replace" yaml:"replace"` // in which $1 or ${name} is a group of Find
}

// DefinitionChange is a domain's definition before and after.
type DefinitionChange struct {
	Domain string `json:"domain"`
	// Policy is the policy's name, if this is a matching policy. Domain is then matching/NAME.
	Policy     string     `json:"policy,omitempty"`
	FormerName string     `json:"formerName,omitempty"` // if it is renamed
	Created    bool       `json:"created,omitempty"`    // in a diff, only under a name that another domain has had
	Dropped    bool       `json:"dropped,omitempty"`
	Before     Definition `json:"before"`
	After      Definition `json:"after"`
}

// Difference is a kind of difference in spelling that cleansing may ignore.
type Difference string

// The differences.
const (
	Accents     Difference = "accents"
	Punctuation Difference = "punctuation"
	Spaces      Difference = "spaces"
	WordOrder   Difference = "word_order"
)

// UnmarshalText accepts a difference's name.
func (d *Difference) UnmarshalText(text []byte) error {
	return choose(d, text, "a difference to ignore", map[string]Difference{"word-order": WordOrder},
		Accents, Punctuation, Spaces, WordOrder)
}

// Case is how cleansing writes a value that the domain does not have.
type Case string

// The cases.
const (
	Upper    Case = "upper"
	Lower    Case = "lower"
	Title    Case = "title"
	AsItCame Case = "none" // as a setting, to take another back
)

// UnmarshalText accepts a case's name.
func (c *Case) UnmarshalText(text []byte) error {
	return choose(c, text, "a case", nil, Upper, Lower, Title, AsItCame)
}
