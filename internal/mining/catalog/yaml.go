package catalog

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/yamlfile"
)

// Parse reads a file that lists intents.
func Parse(path string, data []byte) (*Catalog, error) {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	c := New()
	keys := []string{"corpus", "replaces", "granularity", "method", "records", "tools", "intents"}
	for key, value := range doc.Fields(doc.Root, keys...) {
		switch key {
		case "corpus":
			c.Corpus = doc.String(value)
		case "replaces":
			c.replaces = doc.Strings(value)
		case "granularity":
			c.Granularity = number(doc, value, minGranularity, maxGranularity)
		case "method":
			c.Method = doc.String(value)
			if err := c.Check(); err != nil {
				doc.Fail(value, "%v", err)
			}
		case "records":
			c.Records = doc.Int(value)
		case "tools":
			c.Tools = parseTools(doc, value)
		case "intents":
			c.Intents = parseIntents(doc, value)
		}
	}
	return c, doc.Err()
}

func parseTools(doc *yamlfile.Doc, list *yamlfile.Node) map[string]int {
	tools := map[string]int{}
	for _, node := range doc.List(list) {
		name, calls := "", 0
		for key, value := range doc.Fields(node, "name", "calls") {
			if key == "name" {
				name = doc.String(value)
			} else {
				calls = doc.Int(value)
			}
		}
		tools[name] = calls
	}
	return tools
}

func parseIntents(doc *yamlfile.Doc, list *yamlfile.Node) (intents []Intent) {
	seen := map[string]bool{}
	for _, node := range doc.List(list) {
		intent := parseIntent(doc, node)
		intent.comment = leadingComment(node.HeadComment)
		if seen[intent.Name] {
			doc.Fail(node, "two intents are called %q; `goldset intents merge` joins intents", intent.Name)
		}
		seen[intent.Name] = true
		intents = append(intents, intent)
	}
	return intents
}

// parseDecision reads the file of one intent.
func parseDecision(path string, data []byte) (Intent, error) {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return Intent{}, err
	}
	intent := parseIntent(doc, doc.Root)
	intent.comment = leadingComment(string(data))
	intent.Chosen = true
	return intent, doc.Err()
}

func parseIntent(doc *yamlfile.Doc, node *yamlfile.Node) (intent Intent) {
	for key, value := range doc.Fields(node, "name", "description", "share", "keywords", "formerly", "origin") {
		switch key {
		case "name":
			intent.Name = doc.String(value)
		case "description":
			intent.Description = doc.String(value)
		case "share":
			intent.Share = number(doc, value, 0, 1)
		case "keywords":
			intent.Keywords = doc.Strings(value)
		case "formerly":
			intent.Formerly = doc.Strings(value)
		case "origin":
			origin := doc.String(value)
			intent.Chosen = true
			intent.Merged = origin == "merged"
			if origin != "merged" && origin != "renamed" {
				doc.Fail(value, "origin is renamed or merged")
			}
		}
	}
	if err := checkName(intent.Name); err != nil {
		doc.Fail(node, "%v", err)
	}
	return intent
}

func leadingComment(text string) string {
	var comment strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "#") {
			comment.WriteString(line + "\n")
		} else if line != "" {
			break
		}
	}
	return comment.String()
}

func number(doc *yamlfile.Doc, node *yamlfile.Node, least, most float64) float64 {
	x, err := strconv.ParseFloat(doc.String(node), 64)
	if err != nil || !(x >= least && x <= most) {
		doc.Fail(node, "expected a number from %v to %v", least, most)
	}
	return x
}

// Marshal writes what [Parse] reads, with the intents in order of name.
func (c *Catalog) Marshal() []byte {
	b := bytes.NewBufferString("# The intents that goldset found in the traffic.\n")
	if c.Corpus != "" {
		fmt.Fprintf(b, "corpus: %s\n", yamlfile.Flow(c.Corpus))
	}
	if len(c.replaces) > 0 {
		fmt.Fprintf(b, "replaces: %s\n", yamlfile.FlowList(c.replaces))
	}
	if c.Granularity != Defaults.Granularity {
		fmt.Fprintf(b, "granularity: %v\n", c.Granularity)
	}
	if c.Method != Defaults.Method {
		fmt.Fprintf(b, "method: %s\n", c.Method)
	}
	fmt.Fprintf(b, "records: %d\n", c.Records)
	if len(c.Tools) > 0 {
		b.WriteString("tools:\n")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Tools)) {
		fmt.Fprintf(b, "  - {name: %s, calls: %d}\n", yamlfile.Flow(name), c.Tools[name])
	}
	b.WriteString("intents:\n")
	byName := func(a, b Intent) int { return strings.Compare(a.Name, b.Name) }
	for _, intent := range slices.SortedFunc(slices.Values(c.Intents), byName) {
		for line := range strings.Lines(intent.comment) {
			b.WriteString("  " + line)
		}
		b.WriteString("  - ")
		intent.write(b, "    ")
		fmt.Fprintf(b, "    share: %.5f\n", min(intent.Share, 1))
	}
	return b.Bytes()
}

// marshal writes what [parseDecision] reads.
func (i Intent) marshal() []byte {
	b := bytes.NewBufferString(i.comment)
	i.write(b, "")
	return b.Bytes()
}

func (i Intent) write(b *bytes.Buffer, indent string) {
	fmt.Fprintf(b, "name: %s\n", yamlfile.Scalar(i.Name, len(indent)))
	if i.Description != "" {
		fmt.Fprintf(b, "%sdescription: %s\n", indent, yamlfile.Scalar(i.Description, len(indent)))
	}
	if len(i.Keywords) > 0 {
		fmt.Fprintf(b, "%skeywords: %s\n", indent, yamlfile.FlowList(i.Keywords))
	}
	if len(i.Formerly) > 0 {
		fmt.Fprintf(b, "%sformerly: %s\n", indent, yamlfile.FlowList(i.Formerly))
	}
	if i.Merged {
		b.WriteString(indent + "origin: merged\n")
	} else if i.Chosen {
		b.WriteString(indent + "origin: renamed\n")
	}
}
