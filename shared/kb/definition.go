package kb

// Definition is what a domain is, apart from its values. It is versioned as
// they are.
type Definition struct {
	DataType DataType `json:"dataType"`
	Rules    Rules    `json:"rules"`
}

// Rules limit a domain's Correct values. Lengths count characters.
type Rules struct {
	MinLength int    `json:"min_length,omitempty" yaml:"min_length"`
	MaxLength int    `json:"max_length,omitempty" yaml:"max_length"`
	Pattern   string `json:"pattern,omitempty" yaml:"pattern"`
}
