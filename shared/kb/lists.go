package kb

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"
)

// Column is a column's name, its number in a file without a header, or "none".
type Column string

// UnmarshalJSON accepts a string or a number.
func (c *Column) UnmarshalJSON(data []byte) error {
	if data[0] >= '0' && data[0] <= '9' {
		*c = Column(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(c))
}

// Columns is a list that may be written as a single column.
type Columns []Column

// UnmarshalJSON accepts one column or a list.
func (c *Columns) UnmarshalJSON(data []byte) error {
	if data[0] == '[' || string(data) == "null" {
		return json.Unmarshal(data, (*[]Column)(c))
	}
	*c = make(Columns, 1)
	return json.Unmarshal(data, &(*c)[0])
}

// UnmarshalYAML accepts one column or a list.
func (c *Columns) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*c = Columns{Column(node.Value)}
		return nil
	}
	return node.Decode((*[]Column)(c))
}

// Words is a list that may be written as a single word.
type Words []string

func (w Words) over(base Words) Words {
	if w == nil {
		return base
	}
	return w
}

// UnmarshalJSON accepts one string or a list.
func (w *Words) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*w = make(Words, 1)
		return json.Unmarshal(data, &(*w)[0])
	}
	return json.Unmarshal(data, (*[]string)(w))
}

// UnmarshalYAML accepts one word or a list, and takes a bare NULL for that word.
func (w *Words) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = Words{node.Value}
		return nil
	}
	for _, item := range node.Content {
		if item.Kind == yaml.ScalarNode {
			item.Tag = "!!str"
		}
	}
	return node.Decode((*[]string)(w))
}
