package casefile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"goldset/internal/base/display"
	"goldset/internal/base/yamlfile"
)

// The assertions about tool calls.

func judgeToolCalled(a Assertion, t *trial) Verdict {
	want := a.Call()
	made := countCalls(t.ToolCalls, want)
	switch {
	case made == 0 && countCalls(t.ToolCalls, ToolCall{Name: want.Name}) > 0:
		return fail("%s was called with other arguments", want.Name)
	case made == 0:
		return fail("%s was not called", want.Name)
	case a.Times() > 0 && made != a.Times():
		return fail("%s was called %s, and not %d", want.Name, display.Count(made, "time"), a.Times())
	}
	return pass
}

func judgeToolNotCalled(a Assertion, t *trial) Verdict {
	forbidden := a.Call()
	return passIf(countCalls(t.ToolCalls, forbidden) == 0, forbidden.Name+" was called")
}

func judgeToolOrder(a Assertion, t *trial) Verdict {
	order, next := a.Texts(), 0
	for _, call := range t.ToolCalls {
		if next < len(order) && call.Name == order[next] {
			next++
		}
	}
	switch next {
	case len(order):
		return pass
	case 0:
		return fail("%s was not called", order[0])
	}
	return fail("%s was not called after %s", order[next], order[next-1])
}

func judgeNoOtherCalls(a Assertion, t *trial) Verdict {
	for _, call := range t.ToolCalls {
		if a.watches(call.Name) && !slices.ContainsFunc(t.of.expectedCalls(), call.fits) {
			return fail("the case expects no such call: %s", call)
		}
	}
	return pass
}

// allTools is the value of "no_other_calls: all".
const allTools = `"all"`

// watches reports whether a no_other_calls assertion covers a tool.
func (a Assertion) watches(tool string) bool {
	return a.Value == allTools || slices.Contains(a.Texts(), tool)
}

func (c *Case) expectedCalls() (calls []ToolCall) {
	for _, a := range c.Assertions {
		if a.Kind == ToolCalled {
			calls = append(calls, a.Call())
		}
	}
	return calls
}

func countCalls(calls []ToolCall, want ToolCall) (n int) {
	for _, call := range calls {
		if call.fits(want) {
			n++
		}
	}
	return n
}

// fits reports whether a call has the name of want, and its arguments among others.
func (c ToolCall) fits(want ToolCall) bool {
	anyArguments := len(want.Args) == 0 || string(want.Args) == "{}"
	return c.Name == want.Name && (anyArguments || difference(c.Args, string(want.Args)) == "")
}

func wantedCall(value string) (string, error) { return canonicalCall(value, "name", "args", "times") }

func forbiddenCall(value string) (string, error) { return canonicalCall(value, "name", "args") }

// canonicalCall takes a tool's name, a name followed by JSON arguments, or an object with some of the keys.
func canonicalCall(value string, keys ...string) (string, error) {
	if !strings.HasPrefix(value, "{") && !strings.HasPrefix(value, "[") {
		name, args, hasArgs := strings.Cut(value, "{")
		value = `{"name":` + string(AppendString(nil, strings.TrimSpace(name)))
		if hasArgs {
			value += `,"args":{` + args
		}
		value += "}"
	}
	call, err := canonicalObject(value)
	if err != nil {
		return "", errors.New("want a tool's name, and optionally its arguments as a JSON object")
	}
	for key, member := range gjson.Parse(call).ForEach {
		switch {
		case !slices.Contains(keys, key.Str):
			return "", fmt.Errorf("unknown key %q; the keys are %s", key.Str, strings.Join(keys, ", "))
		case key.Str == "args" && !member.IsObject():
			return "", errors.New("args: want an object")
		case key.Str == "times" && (member.Int() < 1 || member.Raw != strconv.FormatInt(member.Int(), 10)):
			return "", errors.New("times: want a whole number from 1 up, or use tool_not_called")
		}
	}
	if strings.TrimSpace(gjson.Get(call, "name").Str) == "" {
		return "", errors.New("the tool's name is missing")
	}
	return call, nil
}

var (
	callInCode      = regexp.MustCompile(`(?s)^([^\s({]+)\s*\((.*)\)$`)
	quotedOrKeyword = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|\s*=\s*`)
)

// understandCall reads a call as code writes it: refund(order=7, reason="late").
func understandCall(typed string) (string, error) {
	parts := callInCode.FindStringSubmatch(strings.TrimSpace(typed))
	if parts == nil {
		return typed, nil
	}
	name, args := parts[1], strings.TrimSpace(parts[2])
	if args == "" || strings.HasPrefix(args, "{") {
		return name + " " + args, nil
	}
	args = quotedOrKeyword.ReplaceAllStringFunc(args, func(found string) string {
		if strings.TrimSpace(found) == "=" {
			return ": "
		}
		return found
	})
	object, err := fromJSON([]byte("{"+args+"}"), readNamedArguments)
	if err != nil {
		return "", errors.New(`name each argument, as in refund(order=7) or refund {"order": 7}`)
	}
	return name + " " + string(object), nil
}

func readNamedArguments(doc *yamlfile.Doc, n *yamlfile.Node) []byte {
	for _, value := range doc.Fields(n) {
		if yamlfile.IsText(value) && value.Value == "" && value.Style == 0 {
			doc.Fail(value, "an argument has no name")
		}
	}
	return doc.JSON(n)
}

// toolNames takes a JSON list of names, or names with commas between.
func toolNames(value string) (string, error) {
	var names []string
	if json.Unmarshal([]byte(value), &names) != nil {
		names = each(strings.Split(strings.Trim(value, "[]"), ","), strings.TrimSpace)
	}
	unfit := func(name string) bool { return strings.TrimSpace(name) == "" || strings.ContainsAny(name, `{}()"`) }
	if len(names) == 0 || slices.ContainsFunc(names, unfit) {
		return "", errors.New("want a list of tools' names that is not empty")
	}
	return jsonList(names), nil
}

func toolNamesOrAll(value string) (string, error) {
	if value == "all" || value == allTools {
		return allTools, nil
	}
	return toolNames(value)
}
