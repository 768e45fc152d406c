package outputs

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

// A version is committed as a manifest: a header, a blank line, and a line for each output.
// Runs have a folder of their own, so that a pipeline's version and a run can share a name.
const (
	manifestFormat  = "goldset outputs 1"
	manifestExt     = ".tsv"
	pipelinesFolder = "outputs"
	runsFolder      = "outputs/runs"
)

// Version is a recorded version.
type Version struct {
	deck.Version
	Run bool // its outputs are a run's answers

	order   int    // one more than any before it, so that no clock decides which is newest
	content string // the digest of its outputs
	path    string
}

// Output is a row without its text.
type Output struct {
	ID, Task string
	Claimed  string // a label; of a run's answer, [Passed] or [Failed]
	Case     string // what a run's answer is to; "" for one of the locked holdout
}

// line is the output in a manifest.
func (o Output) line() string {
	return strings.TrimSuffix(o.ID+"\t"+o.Task+"\t"+o.Claimed+"\t"+o.Case, "\t") + "\n"
}

// manifestBody sorts the outputs, so that the same rows give the same version
// and git stores little more than a change.
func manifestBody(outputs []Output) []byte {
	lines := make([]string, len(outputs))
	for i, o := range outputs {
		lines[i] = o.line()
	}
	slices.Sort(lines)
	return []byte(strings.Join(lines, ""))
}

func (v *Version) header() []byte {
	return fmt.Appendf(nil, "%s\nversion\t%s\norder\t%d\ntasks\t%s\noutputs\t%d\ncontent\t%s\n\n",
		manifestFormat, v.Name, v.order, strings.Join(v.Tasks, "\t"), v.Outputs, v.content)
}

// fileName ends in a digest, which shows an edit, and keeps apart what two branches recorded under one name.
func (v *Version) fileName() string {
	slug := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '.' {
			return r
		}
		return '-'
	}, strings.ToLower(v.Name))
	return strings.TrimLeft(slug+"-", ".-") + digest(v.header())[:shortDigest] + manifestExt
}

func readHeader(ws *workspace.Workspace, folder, name string) (Version, error) {
	v := Version{Run: folder == runsFolder, path: ws.Path(folder, name)}
	file, err := os.Open(ws.File(folder, name))
	if err != nil {
		return v, err
	}
	defer file.Close()
	lines := bufio.NewScanner(files.Text(file))
	lines.Buffer(nil, 1<<20)
	for lines.Scan() && lines.Text() != "" {
		key, value, _ := strings.Cut(lines.Text(), "\t")
		switch key {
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
	if v.fileName() != name || !isHex(v.content) {
		return v, v.altered()
	}
	return v, nil
}

func (v *Version) altered() error {
	return hint.With(fmt.Errorf("%s: %w", v.path, deck.ErrAltered),
		"`git log -p -- %s` shows the change; put the file back as it was", v.path)
}

// Versions returns the pipelines' versions and then the runs, each oldest first. If two
// branches recorded different outputs under one name, each has "~" and its digest added to the name.
func Versions(ws *workspace.Workspace) ([]Version, error) {
	pipelines, err := versionsIn(ws, pipelinesFolder)
	if err != nil {
		return nil, err
	}
	runs, err := versionsIn(ws, runsFolder)
	return append(pipelines, runs...), err
}

func versionsIn(ws *workspace.Workspace, folder string) ([]Version, error) {
	names, err := FileNames(ws.File(folder))
	if err != nil {
		return nil, err
	}
	var found []Version
	for _, name := range names {
		if path.Ext(name) != manifestExt {
			continue
		}
		v, err := readHeader(ws, folder, name)
		if err != nil {
			return nil, err
		}
		found = append(found, v)
	}
	slices.SortFunc(found, func(a, b Version) int {
		return cmp.Or(a.order-b.order, len(a.Name)-len(b.Name), strings.Compare(a.path, b.path))
	})
	var versions []Version
	contents := map[string][]string{}
	for _, v := range found {
		if !slices.Contains(contents[v.Name], v.content) {
			versions = append(versions, v)
			contents[v.Name] = append(contents[v.Name], v.content)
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

// RecordedAs reports whether name is the one that the version was recorded under.
func (v *Version) RecordedAs(name string) bool { return v.Name == name || v.Name == name+v.suffix() }

// Read returns the version's outputs, in order of id.
func (v *Version) Read(ws *workspace.Workspace) ([]Output, error) {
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

func parseManifest(data []byte, content string) (outputs []Output, ok bool) {
	_, body, _ := bytes.Cut(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\n\n"))
	body = append(bytes.TrimRight(body, "\n"), '\n')
	if digest(body) != content {
		return nil, false
	}
	outputs = make([]Output, 0, bytes.Count(body, []byte("\n")))
	for line := range strings.Lines(string(body)) {
		id, rest, _ := strings.Cut(line[:len(line)-1], "\t")
		task, rest, complete := strings.Cut(rest, "\t")
		claimed, caseID, _ := strings.Cut(rest, "\t")
		if !complete || !IsID(id) {
			return nil, false
		}
		outputs = append(outputs, Output{id, task, claimed, caseID})
	}
	return outputs, true
}

// FileNames lists the files of a folder that need not exist, without the hidden ones.
func FileNames(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
