package model

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/model/hub"
	"goldset/internal/workspace"
)

// writePin pins the model for a use in config.yaml, or with nil removes it.
// Comments stay. It does not commit.
func writePin(w *workspace.Workspace, use string, pin *hub.Pin) error {
	unlock, err := w.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	data, err := files.ReadText(w.File(workspace.ConfigFile))
	if errors.Is(err, os.ErrNotExist) {
		return hint.With(err, "add %s to the sparse checkout", w.Path())
	} else if err != nil {
		return err
	}
	doc, err := yamlfile.Parse(w.Path(workspace.ConfigFile), data)
	if err != nil {
		return err
	}
	models := &yaml.Node{Kind: yaml.MappingNode}
	if i := yamlfile.KeyIndex(doc.Root, "models"); i >= 0 {
		models.Content = doc.Root.Content[i+1].Content
	}
	if err := setPin(models, use, pin); err != nil {
		return err
	}
	if len(models.Content) == 0 {
		return w.SetConfig("models", "")
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(models); err != nil {
		return err
	}
	// SetConfig leaves in place the comments that follow the last value.
	lines := strings.Split(text.String(), "\n")
	for isBlankOrComment(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return w.SetConfig("models", "\n  "+strings.Join(lines, "\n  "))
}

func isBlankOrComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

func setPin(models *yaml.Node, use string, pin *hub.Pin) error {
	i := yamlfile.KeyIndex(models, use)
	if pin == nil {
		if i >= 0 {
			models.Content = slices.Delete(models.Content, i, i+2)
		}
		return nil
	}
	value := new(yaml.Node)
	if err := value.Encode(pin); err != nil {
		return err
	}
	if i < 0 {
		models.Content = append(models.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: use}, value)
		return nil
	}
	old := models.Content[i+1]
	for j := 0; j < len(value.Content); j += 2 {
		if k := yamlfile.KeyIndex(old, value.Content[j].Value); k >= 0 {
			value.Content[j], value.Content[j+1].LineComment = old.Content[k], old.Content[k+1].LineComment
		}
	}
	models.Content[i].LineComment = cmp.Or(models.Content[i].LineComment, old.LineComment)
	models.Content[i+1] = value
	return nil
}
