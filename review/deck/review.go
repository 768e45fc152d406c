package deck

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/workspace"
)

// The folders of a set that decks keep.
const (
	reviewsFolder = "reviews"
	outputsFolder = "outputs"
)

// LogTask is the task whose outputs are the answers in the ingested logs. Its one version has the same name.
const LogTask = "log"

// ErrNoReview means that no file under reviews/ has a name.
var ErrNoReview = errors.New("no such review")

// Review is a file under reviews/. It says which tasks are judged together, and by whom.
type Review struct {
	Name string `json:"name"`
	Path string `json:"path"` // from the top of the repository

	Tasks              []string `json:"tasks"`            // one verdict measures them all
	Labels             []string `json:"labels,omitempty"` // of a relationship, in place of same and independent
	Instructions       string   `json:"instructions,omitempty"`
	CurationSampleSize int      `json:"curation_sample_size"` // cards for a person; 0 turns curation off

	SampleSize      int    `json:"sample_size"` // outputs for the model
	Model           string `json:"model,omitempty"`
	ReasoningEffort string `json:"reasoning_effort,omitempty"`
	Examples        *int   `json:"examples,omitempty"` // graded cards shown to the model; nil leaves it to their number
	TrustReviewer   bool   `json:"trust_reviewer"`
}

// labels returns the labels of a kind of row.
func (r *Review) labels(kind Kind) []string {
	switch {
	case kind == Transformation:
		return []string{Good, Bad}
	case kind == KeepDrop:
		return []string{"keep", "drop"}
	case r.Labels != nil:
		return r.Labels
	}
	return []string{"same", "independent"}
}

func (r *Review) covers(task string) bool { return slices.Contains(r.Tasks, task) }

// Reviews reads the set's reviews, in order of name.
func Reviews(ws *workspace.Workspace) ([]Review, error) {
	names, err := reviewFiles(ws)
	reviews := make([]Review, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		reviews[i], err = readReview(ws, names[i])
	}
	return reviews, err
}

func findReview(ws *workspace.Workspace, name string) (Review, error) {
	files, err := reviewFiles(ws)
	if err != nil {
		return Review{}, err
	}
	var names []string
	for _, file := range files {
		if reviewName(file) == name || file == name {
			return readReview(ws, file)
		}
		names = append(names, reviewName(file))
	}
	advice := fmt.Sprintf("a review is a file such as %s that holds\n  tasks: [TASK]\n  curation_sample_size: 30", ws.Path(reviewsFolder, "NAME.yaml"))
	if names != nil {
		advice = "the reviews are " + strings.Join(names, ", ")
	}
	return Review{}, hint.With(fmt.Errorf("%w: %s", ErrNoReview, name), "%s", advice)
}

func reviewFiles(ws *workspace.Workspace) ([]string, error) {
	names, err := fileNames(ws.File(reviewsFolder))
	return slices.DeleteFunc(names, func(name string) bool {
		ext := strings.ToLower(path.Ext(name))
		return ext != ".yaml" && ext != ".yml"
	}), err
}

// fileNames lists the files of a folder that need not exist, without the hidden ones.
func fileNames(dir string) (names []string, err error) {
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

func reviewName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func readReview(ws *workspace.Workspace, file string) (Review, error) {
	data, err := os.ReadFile(ws.File(reviewsFolder, file))
	if err != nil {
		return Review{}, err
	}
	return parseReview(ws.Path(reviewsFolder, file), data)
}

func parseReview(file string, data []byte) (Review, error) {
	r := Review{Name: reviewName(file), Path: file}
	doc, err := yamlfile.Parse(file, data)
	if err != nil {
		return r, err
	}
	for key, n := range doc.Fields(doc.Root, "tasks", "labels", "instructions", "curation_sample_size", "sample_size",
		"provider", "model", "reasoning_effort", "examples", "trust_reviewer") {
		switch key {
		case "tasks":
			r.Tasks = readNames(doc, n, "task")
		case "labels":
			if r.Labels = readNames(doc, n, "label"); len(r.Labels) == 1 {
				doc.Fail(n, "a choice needs at least two labels")
			}
		case "instructions":
			r.Instructions = strings.TrimSpace(doc.String(n))
		case "curation_sample_size":
			r.CurationSampleSize = readCount(doc, n)
		case "sample_size":
			r.SampleSize = readCount(doc, n)
		case "examples":
			r.Examples = new(readCount(doc, n))
		case "provider":
			if provider := doc.String(n); provider != "" && !strings.EqualFold(provider, "openai") {
				doc.Fail(n, "the only provider is openai; OPENAI_BASE_URL points it at any compatible server")
			}
		case "model":
			r.Model = doc.String(n)
		case "reasoning_effort":
			r.ReasoningEffort = doc.String(n)
		case "trust_reviewer":
			if n.Decode(&r.TrustReviewer) != nil {
				doc.Fail(n, "want true or false")
			}
		}
	}
	if doc.Err() == nil && len(r.Tasks) == 0 {
		return r, &yamlfile.Error{Path: file, Line: doc.Line("tasks"), Cause: `a review needs "tasks", a list of at least one`}
	}
	return r, doc.Err()
}

func readCount(doc *yamlfile.Doc, n *yamlfile.Node) int {
	count := doc.Int(n)
	if count < 0 {
		doc.Fail(n, "want 0 or more")
	}
	return count
}

func readNames(doc *yamlfile.Doc, n *yamlfile.Node, noun string) (names []string) {
	for _, name := range doc.Strings(n) {
		if err := checkName(noun, name); err != nil {
			doc.Fail(n, "%v", err)
		} else if slices.Contains(names, name) {
			doc.Fail(n, "the %s %s is listed twice", noun, name)
		}
		names = append(names, name)
	}
	return names
}

// checkName says why text cannot name a task, a label or a version.
func checkName(noun, name string) error {
	const maxName = 100
	if name == "" || len(name) > maxName || name != strings.TrimSpace(name) || !utf8.ValidString(name) ||
		strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return fmt.Errorf("a %s's name is 1 to %d bytes of printable text, with no space at either end", noun, maxName)
	}
	return nil
}
