package export

import (
	"regexp"
	"strings"

	"goldset/casefile"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"
)

// variable is one of a promptfoo test's vars. Its value is anything that encodes as JSON.
type variable struct {
	name  string
	value any
}

// promptfooVars returns the vars as a YAML mapping. A list or an object that
// promptfoo would change as it loads the file is left out, and set by the returned expression.
func promptfooVars(vars []variable) (visible *yaml.Node, transform string, err error) {
	visible = &yaml.Node{Kind: yaml.MappingNode}
	var late []string
	for _, v := range vars {
		text, err := jsonLine(v.value)
		if err != nil {
			return nil, "", err
		}
		value := gjson.ParseBytes(text)
		if value.Type == gjson.String {
			value.Str = textVariable(value.Str)
			value.Raw = string(casefile.AppendString(nil, value.Str))
		}
		if v.name == "$ref" || value.Type == gjson.JSON && changedOnLoad(value.Raw) {
			late = append(late, inert(string(casefile.AppendString(nil, v.name))+": "+strings.TrimSpace(value.Raw)))
		} else {
			visible.Content = append(visible.Content, keyNode(v.name), nodeOf(value))
		}
	}
	if late != nil {
		transform = "({...vars, " + strings.Join(late, ", ") + "})"
	}
	return visible, transform, nil
}

// nodeOf returns a JSON value as YAML, with its keys in order.
func nodeOf(value gjson.Result) *yaml.Node {
	const safeDigits = 15 // JavaScript rounds a longer number, so that one goes as a string
	switch {
	case value.Type == gjson.String:
		return quoted(value.Str).node()
	case value.Type == gjson.Number && !strings.ContainsAny(value.Raw, ".eE") && len(value.Raw) > safeDigits:
		return quoted(value.Raw).node()
	case value.Type != gjson.JSON:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: strings.TrimSpace(value.Raw)}
	}
	node := &yaml.Node{Kind: yaml.SequenceNode}
	for key, member := range value.ForEach {
		if value.IsObject() {
			node.Content = append(node.Content, keyNode(key.Str))
		}
		node.Content = append(node.Content, nodeOf(member))
	}
	if value.IsObject() {
		node.Kind = yaml.MappingNode
	}
	return node
}

var (
	identifier  = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	yamlKeyword = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

func keyNode(key string) *yaml.Node {
	if identifier.MatchString(key) && !yamlKeyword.MatchString(key) {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: key}
	}
	return quoted(key).node()
}

// quoted is text that is always written in double quotes, since YAML readers disagree on what 010 or 1.10 is.
type quoted string

func (q quoted) node() *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(q)}
}

func (q quoted) MarshalYAML() (any, error) { return q.node(), nil }

// jsonText is JSON that is written as a string: as YAML it would lose digits, and promptfoo would follow its $ref keys.
type jsonText string

func (j jsonText) MarshalYAML() (any, error) {
	return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.SingleQuotedStyle, Value: inert(string(j))}, nil
}
