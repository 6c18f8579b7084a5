package kb

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Config is a knowledge base's settings file.
type Config struct {
	Settings `yaml:",inline"`
	Domains  map[string]Settings `yaml:"domains"`
	// Matching holds the matching policies by name. Only define reads it. A policy with no rules is removed.
	Matching map[string][]MatchingRule `yaml:"matching"`

	// These stand in for flags of the command line. On AWS the key names both.
	KnowledgeBase string `yaml:"kb"`
	Domain        string `yaml:"domain"`
	JSON          bool   `yaml:"json"`
}

// ParseConfig reads a settings file. Its errors are Problems that name the
// file and the line.
func ParseConfig(name string, data []byte) (Config, error) {
	var config Config
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&config); err != nil && !errors.Is(err, io.EOF) {
		return Config{}, badConfig("%s: %s", name, explainYAML(err, data))
	}
	var more yaml.Node
	if err := decoder.Decode(&more); !errors.Is(err, io.EOF) {
		return Config{}, badConfig("%s: there is more than one YAML document: remove the inner ---", name)
	}
	config.takeBareNulls(data)
	names := config.DomainNames()
	for i, a := range names {
		for _, b := range names[:i] {
			if SameName(a, b) {
				return Config{}, badConfig("%s: %q and %q are the same domain: keep one", name, b, a)
			}
		}
	}
	return config, nil
}

// ConfigAmong returns the path among paths that is the knowledge base's settings file, or "".
// Names ignore case, so the path cannot simply be built from the name.
func ConfigAmong(paths []string, knowledgeBase string) (found string, err error) {
	for _, candidate := range paths {
		extension := path.Ext(candidate)
		isYAML := strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
		if !isYAML || !SameName(strings.TrimSuffix(path.Base(candidate), extension), knowledgeBase) {
			continue
		}
		if found != "" {
			return "", badConfig("%s and %s are settings of the same knowledge base: delete one", found, candidate)
		}
		found = candidate
	}
	return found, nil
}

// takeBareNulls reads null_text: NULL as the word NULL. YAML treats it as a null, so the decoder never sets the field.
func (c *Config) takeBareNulls(data []byte) {
	type keys struct {
		NullText yaml.Node `yaml:"null_text"`
	}
	var file struct {
		Top     keys            `yaml:",inline"`
		Domains map[string]keys `yaml:"domains"`
	}
	_ = yaml.Unmarshal(data, &file) // it has been decoded once
	take := func(s Settings, written keys) Settings {
		node := cmp.Or(written.NullText.Alias, &written.NullText)
		if s.NullText == nil && node.Value != "" {
			s.NullText = Words{node.Value}
		}
		return s
	}
	c.Settings = take(c.Settings, file.Top)
	for name, written := range file.Domains {
		c.Domains[name] = take(c.Domains[name], written)
	}
}

// DomainNames returns the listed domains in order.
func (c Config) DomainNames() []string { return slices.Sorted(maps.Keys(c.Domains)) }

// For returns a domain's settings layered over the file's top-level settings.
// A listed domain is created if it is missing, unless its own settings say otherwise.
func (c Config) For(domain string) Settings {
	for name, settings := range c.Domains {
		if SameName(name, domain) {
			if settings.Create == nil && !On(c.Create) {
				settings.Create, settings.CreateImplied = new(true), true
			}
			return settings.Over(c.Settings)
		}
	}
	return c.Settings
}

var (
	unknownKey = regexp.MustCompile(`field (.*) not found in type \S+`)
	wrongShape = regexp.MustCompile("cannot unmarshal !!\\w+ ?(`.*`)? into \\S+")
)

// explainYAML rewords the decoder's errors, which speak of Go types, and finds
// the line of a bad choice, which the decoder does not report.
func explainYAML(err error, data []byte) string {
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		message := strings.Join(typeErr.Errors[:min(5, len(typeErr.Errors))], "; ")
		message = unknownKey.ReplaceAllString(message, `unknown key "$1" (keys are written like on_error)`)
		return wrongShape.ReplaceAllString(message, "this key takes another kind of value than $1")
	}
	var root yaml.Node
	if AsProblem(err) != nil && yaml.Unmarshal(data, &root) == nil {
		if line := lineOfProblem(&root); line > 0 {
			return fmt.Sprintf("line %d: %v", line, err)
		}
	}
	return strings.TrimPrefix(err.Error(), "yaml: ")
}

// lineOfProblem decodes each key on its own to see which one is at fault.
func lineOfProblem(node *yaml.Node) int {
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 1 && child.Kind == yaml.ScalarNode {
			pair := yaml.Node{Kind: yaml.MappingNode, Content: node.Content[i-1 : i+1]}
			if AsProblem(pair.Decode(new(Settings))) != nil {
				return child.Line
			}
		}
		if line := lineOfProblem(child); line > 0 {
			return line
		}
	}
	return 0
}

func badConfig(format string, args ...any) error {
	return WithReason("bad-settings-file", Problemf(BadSettings, format, args...))
}
