package export

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/casefile"
)

// variable is one of a promptfoo test's vars. Its value is anything that encodes as JSON.
type variable struct {
	name  string
	value any
}

// promptfooVars returns the vars as they stand in the file, and the transformVars
// expression, or "", that sets those again which promptfoo would have changed.
func promptfooVars(vars []variable) (visible map[string]any, transform string, err error) {
	visible = map[string]any{}
	var again []string
	for _, v := range vars {
		text, err := jsonText(v.value)
		if err != nil {
			return nil, "", err
		}
		value, expression := gjson.Parse(text), ""
		switch {
		case v.name == "$ref" || value.Type == gjson.JSON && changedOnLoad(text):
			expression = inert(text)
		case interpreted(strings.TrimRight(value.Str, "\n")):
			visible[v.name], expression = shown(value.Str), unrendered(value, vars)
		case strings.HasSuffix(value.Str, "\n"):
			visible[v.name] = value.Str + "\n" // promptfoo drops one
		default:
			visible[v.name] = json.RawMessage(text)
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

var stringOrNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)

// exactNumbers puts quotes around the integers in a JSON text that JavaScript would round.
func exactNumbers(text []byte) json.RawMessage {
	const safeDigits = 15
	return stringOrNumber.ReplaceAllFunc(text, func(token []byte) []byte {
		if len(token) <= safeDigits || bytes.ContainsAny(token, `".eE`) {
			return token
		}
		return casefile.AppendString(nil, string(token))
	})
}
