package export

import (
	"regexp"
	"slices"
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

// promptfooVars returns the vars as a YAML mapping, and the transformVars
// expression, or "", that sets those again which promptfoo would have changed.
func promptfooVars(vars []variable) (visible *yaml.Node, transform string, err error) {
	visible = &yaml.Node{Kind: yaml.MappingNode}
	var again []string
	for _, v := range vars {
		text, err := jsonLine(v.value)
		if err != nil {
			return nil, "", err
		}
		value := gjson.Parse(strings.TrimSpace(string(text)))
		node, expression := nodeOf(value), ""
		switch {
		case v.name == "$ref" || value.Type == gjson.JSON && changedOnLoad(value.Raw):
			node, expression = nil, inert(value.Raw)
		case value.Type != gjson.String:
		case interpreted(strings.TrimRight(value.Str, "\n")):
			node, expression = quoted(shown(value.Str)).node(), unrendered(value, vars)
		case strings.HasSuffix(value.Str, "\n"):
			node = quoted(value.Str + "\n").node() // promptfoo drops one
		}
		if node != nil {
			visible.Content = append(visible.Content, keyNode(v.name), node)
		}
		if expression != "" {
			again = append(again, inert(string(casefile.AppendString(nil, v.name)))+": "+expression)
		}
	}
	if again != nil {
		transform = "({...vars, " + strings.Join(again, ", ") + "})"
	}
	return visible, transform, nil
}

// unrendered returns JavaScript for text that looks like a template, in a form that promptfoo leaves alone.
//
// That is a plain string if its tags only name variables that are not set. For any other tag no plain string
// will do: promptfoo renders a variable for a text prompt, and not for a JSON prompt or a provider, so escaping
// suits only the first. A String object is rendered for none of them, and prints and serialises as its text.
func unrendered(text gjson.Result, own []variable) string {
	literal := inert(text.Raw)
	boxed := "new String(" + literal + ")"
	names := namesInTags(text.Str)
	if names == nil || slices.ContainsFunc(own, func(v variable) bool { return slices.Contains(names, v.name) }) {
		return boxed
	}
	return `"` + strings.Join(names, `" in vars || "`) + `" in vars ? ` + boxed + " : " + literal
}

var (
	nameTag     = regexp.MustCompile(`\{\{ *([A-Za-z]\w*) *\}\}`)
	builtInName = regexp.MustCompile(`^(?i:env|true|false|none|null|range|cycler|joiner|loop)$`)
)

// namesInTags returns the names in a text such as "Dear {{name}}", or nil if anything else in it is interpreted.
func namesInTags(text string) (names []string) {
	for _, tag := range nameTag.FindAllStringSubmatch(text, -1) {
		names = append(names, tag[1])
	}
	if interpreted(nameTag.ReplaceAllString(text, "{_}")) || slices.ContainsFunc(names, builtInName.MatchString) {
		return nil
	}
	return names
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
