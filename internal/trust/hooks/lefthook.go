package hooks

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"gopkg.in/yaml.v3"

	"goldset/gitstore"
	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
)

// lefthookScripts is the folder of one clone's own scripts. A script, unlike a
// command, also runs when a push changes no file, as when it holds only a tag.
const lefthookScripts = ".lefthook-local"

func (h hookFile) lefthookScript() string {
	return h.repo.File(lefthookScripts + "/" + h.name + "/goldset")
}

// lefthookConfig returns the file of lefthook's settings, or with "-local" this clone's own; or "".
func lefthookConfig(repo *gitstore.Repo, suffix string) string {
	for _, stem := range []string{"lefthook", ".lefthook", ".config/lefthook"} {
		for _, ending := range []string{".yml", ".yaml", ".toml", ".json", ".jsonc"} {
			if file := repo.File(stem + suffix + ending); exists(file) {
				return file
			}
		}
	}
	return ""
}

// registerWithLefthook names the hook's script in this clone's own settings, and has git ignore both.
func (h hookFile) registerWithLefthook() error {
	file := cmp.Or(lefthookConfig(h.repo, "-local"), h.repo.File("lefthook-local.yml"))
	if ending := filepath.Ext(file); ending != ".yml" && ending != ".yaml" {
		return hint.With(fmt.Errorf("goldset edits only YAML, and %s is not", file),
			"have lefthook's %s run `goldset hooks run %[1]s`, with use_stdin for pre-push", h.name)
	}
	var document yaml.Node
	if err := yamlfile.Decode(file, []byte(textOf(file)), &document); err != nil {
		return err
	}
	if len(document.Content) == 0 {
		document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	script := mappingAt(document.Content[0], h.name, "scripts", "goldset")
	if len(script.Content) > 0 {
		return nil
	}
	if err := script.Encode(map[string]any{"runner": "sh", "use_stdin": h.name == PrePush}); err != nil {
		return err
	}
	err := files.WriteWith(file, func(w io.Writer) error {
		encoder := yaml.NewEncoder(w)
		encoder.SetIndent(2)
		return encoder.Encode(&document)
	})
	if err != nil {
		return err
	}
	_, _, err = h.repo.Ignore(file, h.lefthookScript())
	return err
}

// mappingAt returns the mapping under a path of keys, and makes what is missing.
func mappingAt(n *yaml.Node, keys ...string) *yaml.Node {
	for _, key := range keys {
		if yamlfile.KeyIndex(n, key) < 0 {
			n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, &yaml.Node{})
		}
		n = n.Content[yamlfile.KeyIndex(n, key)+1]
		n.Kind, n.Tag = yaml.MappingNode, ""
	}
	return n
}
