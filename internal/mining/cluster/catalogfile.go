package cluster

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/yamlfile"
)

const catalogHeader = `# The intents found in the traffic. goldset cluster rewrites this file, and keeps
# names, descriptions and the comments above each intent.
`

// NewCatalog returns the catalog of a set that has not been clustered.
func NewCatalog() *Catalog { return &Catalog{Granularity: 1, Method: Leiden} }

// ParseCatalog reads intents.yaml.
func ParseCatalog(path string, data []byte) (*Catalog, error) {
	doc, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	c := NewCatalog()
	for key, value := range doc.Fields(doc.Root, "granularity", "method", "records", "intents") {
		switch key {
		case "granularity":
			c.Granularity = number(doc, value, MinGranularity, MaxGranularity)
		case "method":
			c.Method = Method(doc.String(value))
			if err := (Settings{Granularity: 1, Method: c.Method}).Check(); err != nil {
				doc.Fail(value, "%v", err)
			}
		case "records":
			c.Records = doc.Int(value)
		case "intents":
			names := map[string]bool{}
			for _, node := range doc.List(value) {
				intent := parseIntent(doc, node)
				if names[intent.Name] {
					doc.Fail(node, "two intents are called %q; `goldset intents merge` joins intents", intent.Name)
				}
				names[intent.Name], c.Intents = true, append(c.Intents, intent)
			}
		}
	}
	return c, doc.Err()
}

func parseIntent(doc *yamlfile.Doc, node *yamlfile.Node) Intent {
	intent := Intent{comment: node.HeadComment}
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
			if intent.Chosen, intent.Merged = true, origin == "merged"; origin != "merged" && origin != "renamed" {
				doc.Fail(value, "origin is renamed or merged")
			}
		}
	}
	if err := checkName(intent.Name); err != nil {
		doc.Fail(node, "%v", err)
	}
	return intent
}

func number(doc *yamlfile.Doc, node *yamlfile.Node, least, most float64) float64 {
	x, err := strconv.ParseFloat(doc.String(node), 64)
	if err != nil || !(x >= least && x <= most) {
		doc.Fail(node, "expected a number from %v to %v", least, most)
	}
	return x
}

// Marshal writes intents.yaml. Intents go in order of name, so that a change in traffic moves no lines.
func (c *Catalog) Marshal() []byte {
	b := bytes.NewBufferString(catalogHeader)
	if c.Granularity != 1 {
		fmt.Fprintf(b, "granularity: %v\n", c.Granularity)
	}
	if c.Method != Leiden {
		fmt.Fprintf(b, "method: %s\n", c.Method)
	}
	fmt.Fprintf(b, "records: %d\nintents:\n", c.Records)
	for _, intent := range slices.SortedFunc(slices.Values(c.Intents), func(a, b Intent) int { return strings.Compare(a.Name, b.Name) }) {
		for line := range strings.Lines(intent.comment) {
			if strings.HasPrefix(line, "#") {
				fmt.Fprintf(b, "  %s\n", strings.TrimSpace(line))
			}
		}
		fmt.Fprintf(b, "  - name: %s\n", yamlfile.Scalar(intent.Name, 4))
		if intent.Description != "" {
			fmt.Fprintf(b, "    description: %s\n", yamlfile.Scalar(intent.Description, 4))
		}
		fmt.Fprintf(b, "    share: %.5f\n    keywords: %s\n", min(intent.Share, 1), yamlfile.FlowList(intent.Keywords))
		if len(intent.Formerly) > 0 {
			fmt.Fprintf(b, "    formerly: %s\n", yamlfile.FlowList(intent.Formerly))
		}
		if intent.Merged {
			b.WriteString("    origin: merged\n")
		} else if intent.Chosen {
			b.WriteString("    origin: renamed\n")
		}
	}
	return b.Bytes()
}
