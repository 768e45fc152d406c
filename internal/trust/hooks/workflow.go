package hooks

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"text/template"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/workspace"
)

//go:embed workflow.yml
var workflow string

// WriteWorkflow writes a GitHub Actions workflow that runs the gate on a set, and returns its
// path. Source is the git URL of goldset's source, optionally followed by # and a tag or commit;
// "" leaves that to a repository variable. With a command, a second job runs the suite against it.
func WriteWorkflow(place workspace.Place, source, command string) (string, error) {
	file, text, err := workflowFor(place, source, command)
	if err != nil {
		return "", err
	}
	old, err := os.ReadFile(place.Repo.File(file))
	if !errors.Is(err, fs.ErrNotExist) && string(old) != text {
		return "", hint.With(fmt.Errorf("%s: %w", file, fs.ErrExist), "delete it to have a new one written")
	}
	return file, files.Write(place.Repo.File(file), []byte(text))
}

func workflowFor(place workspace.Place, source, command string) (file, text string, err error) {
	dir := path.Dir(place.Dir)
	if strings.Contains(source+dir+command, "${{") { // GitHub would evaluate it, whatever the quoting
		return "", "", hint.With(errors.New("a workflow cannot hold text with ${{ in it"),
			"use another source, command or folder")
	}
	name := "goldset"
	if dir != "." {
		name += "-" + strings.ReplaceAll(dir, "/", "-")
	}
	values := map[string]string{
		"Name":      yamlfile.Quoted(name),
		"Source":    yamlfile.Quoted(cmp.Or(source, "${{ vars.GOLDSET_SOURCE }}")),
		"Workspace": yamlfile.Quoted(dir),
	}
	if command != "" {
		values["Command"] = yamlfile.Quoted(command)
	}
	var filled strings.Builder
	err = template.Must(template.New("").Delims("<%", "%>").Parse(workflow)).Execute(&filled, values)
	return ".github/workflows/" + name + ".yml", filled.String(), err
}
