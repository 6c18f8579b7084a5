package dump

import (
	"bytes"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"
)

// encode returns YAML that reads back as x. The library's own choice of style does for nearly
// every text, but not for all: it writes "\ta\nb" as a block that it cannot read, and the key <<
// as a merge. Only such an index is written in another way, so that others keep their bytes.
func (x index) encode() ([]byte, error) {
	if encoded, err := indented(x); err == nil && x.isReadFrom(encoded) {
		return encoded, nil
	}
	var tree yaml.Node
	if err := tree.Encode(oneLine{x}); err != nil {
		return nil, err
	}
	root := tree.Content[1] // the value of oneLine's only key
	spreadOut(root)
	encoded, err := indented(root)
	if err == nil && !x.isReadFrom(encoded) {
		err = errors.New("the definitions cannot be written so that they would load again")
	}
	return encoded, err
}

func indented[T index | *yaml.Node](value T) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := yaml.NewEncoder(&encoded)
	encoder.SetIndent(2)
	err := encoder.Encode(value)
	return encoded.Bytes(), err
}

// oneLine is an index in YAML's flow style, which has no blocks of text, and so escapes line breaks.
type oneLine struct {
	Index index `yaml:"index,flow"`
}

// isReadFrom compares the two as they are written, since an empty list and none are the same in a dump.
func (x index) isReadFrom(encoded []byte) bool {
	read, readErr := decodeIndex(encoded)
	want, wantErr := yaml.Marshal(oneLine{x})
	got, gotErr := yaml.Marshal(oneLine{read})
	return errors.Join(readErr, wantErr, gotErr) == nil && bytes.Equal(got, want)
}

// spreadOut gives each key a line of its own again, and quotes the texts that need it.
func spreadOut(node *yaml.Node) {
	switch {
	case node.Kind == yaml.ScalarNode && (node.Value == "<<" || strings.Contains(node.Value, "\n")):
		node.Tag, node.Style = "!!str", yaml.DoubleQuotedStyle
	case node.Kind == yaml.MappingNode, len(node.Content) > 0 && node.Content[0].Kind == yaml.MappingNode:
		node.Style = 0
	}
	for _, child := range node.Content {
		spreadOut(child)
	}
}
