package curation

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"goldset/internal/base/hint"
	"goldset/internal/base/yamlfile"
	"goldset/internal/suite/outputs"
	"goldset/internal/workspace"
	"goldset/review/deck"
)

const reviewsFolder = "reviews"

// runReview is the built-in review of runs. A file of the same name takes its place.
func runReview() *deck.Review { return &deck.Review{Name: deck.RunTask, Tasks: []string{deck.RunTask}} }

// Reviews reads the set's reviews, in order of name. The built-in one follows once a run is recorded.
func Reviews(ws *workspace.Workspace) ([]deck.Review, error) {
	files, err := reviewFiles(ws)
	if err != nil {
		return nil, err
	}
	reviews := make([]deck.Review, len(files))
	for i, file := range files {
		reviews[i], err = readReview(ws, file)
		if err != nil {
			return nil, err
		}
	}
	declared := slices.ContainsFunc(reviews, func(r deck.Review) bool { return r.Name == deck.RunTask })
	if !declared && outputs.HasRuns(ws) {
		reviews = append(reviews, *runReview())
	}
	return reviews, nil
}

func findReview(ws *workspace.Workspace, name string) (deck.Review, error) {
	files, err := reviewFiles(ws)
	if err != nil {
		return deck.Review{}, err
	}
	var names []string
	for _, file := range files {
		if reviewName(file) == name || file == name {
			return readReview(ws, file)
		}
		names = append(names, reviewName(file))
	}
	missing := fmt.Errorf("%w: %s", deck.ErrNoReview, name)
	switch {
	case name == deck.RunTask:
		return *runReview(), nil
	case names != nil:
		return deck.Review{}, hint.With(missing, "the reviews are %s", strings.Join(names, ", "))
	}
	return deck.Review{}, hint.With(missing,
		"a review is a file such as %s that holds\n  tasks: [TASK]\n  curation_sample_size: 30",
		ws.Path(reviewsFolder, "NAME.yaml"))
}

func reviewFiles(ws *workspace.Workspace) ([]string, error) {
	names, err := outputs.FileNames(ws.File(reviewsFolder))
	return slices.DeleteFunc(names, func(name string) bool {
		ext := strings.ToLower(path.Ext(name))
		return ext != ".yaml" && ext != ".yml"
	}), err
}

func reviewName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func readReview(ws *workspace.Workspace, file string) (deck.Review, error) {
	data, err := os.ReadFile(ws.File(reviewsFolder, file))
	if err != nil {
		return deck.Review{}, err
	}
	return parseReview(ws.Path(reviewsFolder, file), data)
}

func parseReview(file string, data []byte) (deck.Review, error) {
	r := deck.Review{Name: reviewName(file), Path: file}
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
			r.Labels = readNames(doc, n, "label")
			if len(r.Labels) == 1 {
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
		cause := `a review needs "tasks", a list of at least one`
		return r, &yamlfile.Error{Path: file, Line: doc.Line("tasks"), Cause: cause}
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
		if err := outputs.CheckForm(noun, name); err != nil {
			doc.Fail(n, "%v", err)
		} else if slices.Contains(names, name) {
			doc.Fail(n, "the %s %s is listed twice", noun, name)
		}
		names = append(names, name)
	}
	return names
}
