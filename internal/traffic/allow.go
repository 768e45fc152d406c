package traffic

import (
	"errors"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"goldset/internal/base/placeholder"
	"goldset/internal/base/yamlfile"
	"goldset/internal/traffic/redact"
	"goldset/internal/workspace"
	"goldset/report"
)

// Allow stops hiding a value, and puts it back into the cache and the inbox. One
// that was masked or forgotten in this clone no longer is. Any other is added to
// the allow-list in config.yaml, which is committed.
func (s *Store) Allow(value string) (report.Allowed, error) {
	allowed, err := s.allow(strings.TrimSpace(value))
	if err != nil || allowed.Unmasked {
		return allowed, err
	}
	return allowed, s.Commit("Allow a value that is not personal", allowed.Config)
}

func (s *Store) allow(value string) (allowed report.Allowed, err error) {
	if _, size := placeholder.At(value); value == "" || size > 0 {
		return allowed, errors.New("give the text that was hidden, and not its placeholder")
	}
	unlock, err := s.Lock()
	if err != nil {
		return allowed, err
	}
	defer unlock()
	_, err = editPrivate(s.Workspace, func(p *redact.Private) error {
		allowed.Unmasked = p.Allow(value)
		return nil
	})
	if err == nil && !allowed.Unmasked {
		allowed.Config = s.Workspace.Path(workspace.ConfigFile)
		err = addToAllowList(s.Workspace, value)
	}
	if err != nil {
		return report.Allowed{}, err
	}
	p, err := s.redactByConfig(request{allowed: value})
	if err != nil {
		return report.Allowed{}, err
	}
	allowed.Redacted = p.Redacted
	return allowed, nil
}

// addToAllowList keeps the comments of the config's section.
func addToAllowList(w *workspace.Workspace, value string) error {
	data, err := os.ReadFile(w.File(workspace.ConfigFile))
	if err != nil {
		return err
	}
	doc, err := yamlfile.Parse(w.Path(workspace.ConfigFile), data)
	if err != nil {
		return err
	}
	section := member(doc.Root, "redact", yaml.MappingNode)
	list := member(section, "allow", yaml.SequenceNode)
	if slices.ContainsFunc(list.Content, func(n *yaml.Node) bool { return strings.EqualFold(n.Value, value) }) {
		return nil
	}
	entry := new(yaml.Node)
	entry.SetString(value)
	list.Content = append(list.Content, entry)
	list.Style, section.Style = 0, 0 // an entry a line, so that branches merge
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(section); err != nil {
		return err
	}
	return w.SetConfig("redact", strings.ReplaceAll("\n"+strings.TrimSpace(text.String()), "\n", "\n  "))
}

// member returns the value of a key in a mapping, and makes an empty one of a kind if there is none.
func member(mapping *yaml.Node, key string, kind yaml.Kind) *yaml.Node {
	i := yamlfile.KeyIndex(mapping, key)
	if i < 0 {
		i = len(mapping.Content)
		mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, new(yaml.Node))
	}
	if mapping.Content[i+1].Kind != kind {
		mapping.Content[i+1] = &yaml.Node{Kind: kind}
	}
	return mapping.Content[i+1]
}
