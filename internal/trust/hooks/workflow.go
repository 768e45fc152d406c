package hooks

import (
	_ "embed"
	"errors"
	"path"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/workspace"
)

//go:embed workflow.yml
var workflow string

// Workflow returns a GitHub Actions workflow that runs the gate on a set, and
// where it belongs. Source is the git URL of goldset's source, optionally
// followed by # and a tag or commit; "" leaves that to a repository variable.
func Workflow(place workspace.Place, source, command string) (file, text string, err error) {
	dir := path.Dir(place.Dir)
	if strings.Contains(source+dir, "${{") { // GitHub would evaluate it, whatever the quoting
		return "", "", hint.With(errors.New("a workflow cannot hold text with ${{ in it"), "use another source or folder")
	}
	name := "goldset"
	if dir != "." {
		name += "-" + strings.ReplaceAll(dir, "/", "-")
	}
	if source == "" {
		source = "${{ vars.GOLDSET_SOURCE }}"
	}
	text = strings.NewReplacer("NAME_HERE", yamlfile.Quoted(name), "SOURCE_HERE", yamlfile.Quoted(source), "WORKSPACE_HERE", yamlfile.Quoted(dir)).Replace(workflow)
	return ".github/workflows/" + name + ".yml", text, nil
}
