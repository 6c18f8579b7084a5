package kb

// Definition is what a domain is, apart from its values. It is versioned as
// they are.
type Definition struct {
	DataType DataType `json:"dataType" yaml:"data_type"`
	Rules    Rules    `json:"rules" yaml:"rules,omitempty"`
}

// DefinitionChange is a domain's definition before and after.
type DefinitionChange struct {
	Domain     string     `json:"domain"`
	FormerName string     `json:"formerName,omitempty"` // if it is renamed
	Created    bool       `json:"created,omitempty"`    // in a diff, only under a name that another domain has had
	Dropped    bool       `json:"dropped,omitempty"`
	Before     Definition `json:"before"`
	After      Definition `json:"after"`
}

// Rules limit a domain's Correct values. Lengths count characters.
type Rules struct {
	MinLength int    `json:"min_length,omitempty" yaml:"min_length,omitempty"`
	MaxLength int    `json:"max_length,omitempty" yaml:"max_length,omitempty"`
	Pattern   string `json:"pattern,omitempty" yaml:"pattern,omitempty"`
}
