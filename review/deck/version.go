package deck

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/workspace"
)

// ErrAltered means that a file under outputs/ is not as it was recorded.
var ErrAltered = errors.New("a recorded version was altered")

const (
	manifestFormat = "goldset outputs 1"
	manifestExt    = ".tsv"
)

// Version is what one version of a pipeline produced, as git records it.
type Version struct {
	Name    string   `json:"version"`
	Tasks   []string `json:"tasks"`
	Outputs int      `json:"outputs"`

	order   int    // one more than any before it, so that no clock decides which is newest
	content string // the digest of its outputs
	path    string
}

// output is a row without its text.
type output struct {
	id, task, claimed string
}

// manifestBody lists outputs in an order of its own, so that the same rows
// give the same version and git stores little more than a change.
func manifestBody(outputs []output) (body []byte) {
	slices.SortFunc(outputs, func(a, b output) int {
		return cmp.Or(strings.Compare(a.id, b.id), strings.Compare(a.task, b.task), strings.Compare(a.claimed, b.claimed))
	})
	for _, o := range outputs {
		body = append(body, o.id+"\t"+o.task+"\t"+o.claimed+"\n"...)
	}
	return body
}

func (v *Version) header() []byte {
	return fmt.Appendf(nil, "%s\nversion\t%s\norder\t%d\ntasks\t%s\noutputs\t%d\ncontent\t%s\n\n",
		manifestFormat, v.Name, v.order, strings.Join(v.Tasks, "\t"), v.Outputs, v.content)
}

// fileName ends in a digest, which shows an edit, and keeps apart what two
// branches recorded under one name.
func (v *Version) fileName() string {
	slug := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(v.Name))
	return strings.TrimLeft(slug+"-", ".-") + digest(v.header())[:halfID] + manifestExt
}

// parseHeader reads the start of a manifest, up to its blank line.
func parseHeader(lines *bufio.Scanner) (v Version) {
	for lines.Scan() && lines.Text() != "" {
		switch key, value, _ := strings.Cut(lines.Text(), "\t"); key {
		case "version":
			v.Name = value
		case "order":
			v.order, _ = strconv.Atoi(value)
		case "tasks":
			v.Tasks = strings.Split(value, "\t")
		case "outputs":
			v.Outputs, _ = strconv.Atoi(value)
		case "content":
			v.content = value
		}
	}
	return v
}

func readHeader(ws *workspace.Workspace, name string) (Version, error) {
	file, err := os.Open(ws.File(outputsFolder, name))
	if err != nil {
		return Version{}, err
	}
	defer file.Close()
	lines := bufio.NewScanner(files.Text(file))
	lines.Buffer(nil, 1<<20)
	v := parseHeader(lines)
	if v.path = ws.Path(outputsFolder, name); v.fileName() != name || !isHex(v.content) {
		return v, v.altered()
	}
	return v, nil
}

func (v *Version) altered() error {
	return hint.With(fmt.Errorf("%s: %w", v.path, ErrAltered), "`git log -p -- %s` shows the change; put the file back as it was", v.path)
}

// Versions returns the recorded versions, oldest first. If two branches recorded
// different outputs under one name, each has "~" and its digest added to the name.
func Versions(ws *workspace.Workspace) ([]Version, error) {
	names, err := fileNames(ws.File(outputsFolder))
	if err != nil {
		return nil, err
	}
	var found []Version
	for _, name := range names {
		if strings.HasSuffix(name, manifestExt) {
			v, err := readHeader(ws, name)
			if err != nil {
				return nil, err
			}
			found = append(found, v)
		}
	}
	slices.SortFunc(found, func(a, b Version) int {
		return cmp.Or(a.order-b.order, len(a.Name)-len(b.Name), strings.Compare(a.path, b.path))
	})
	versions, contents := []Version{}, map[string][]string{}
	for _, v := range found {
		if !slices.Contains(contents[v.Name], v.content) {
			versions, contents[v.Name] = append(versions, v), append(contents[v.Name], v.content)
		}
	}
	for i, v := range versions {
		if len(contents[v.Name]) > 1 {
			versions[i].Name += v.suffix()
		}
	}
	return versions, nil
}

func (v *Version) suffix() string { return fmt.Sprintf("~%.6s", v.content) }

// recordedAs reports whether name is the one that the version was recorded under.
func (v *Version) recordedAs(name string) bool { return v.Name == name || v.Name == name+v.suffix() }

// outputs reads the version's digests and claims.
func (v *Version) outputs(ws *workspace.Workspace) ([]output, error) {
	data, err := files.ReadText(ws.Repo.File(v.path))
	if err != nil {
		return nil, err
	}
	outputs, ok := parseManifest(data, v.content)
	if !ok {
		return nil, v.altered()
	}
	return outputs, nil
}

func parseManifest(data []byte, content string) (outputs []output, ok bool) {
	_, body, _ := bytes.Cut(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\n\n"))
	if body = append(bytes.TrimRight(body, "\n"), '\n'); digest(body) != content {
		return nil, false
	}
	outputs = make([]output, 0, bytes.Count(body, []byte("\n")))
	for line := range strings.Lines(string(body)) {
		id, rest, _ := strings.Cut(line[:len(line)-1], "\t")
		task, claimed, complete := strings.Cut(rest, "\t")
		if !complete || !isID(id) {
			return nil, false
		}
		outputs = append(outputs, output{id, task, claimed})
	}
	return outputs, true
}
