package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/rows"
	"goldset/internal/traffic/tree"
)

// Reader reads files of tests.
type Reader struct {
	Stdin io.Reader // what "-" stands for
	Input string    // the field that holds the question, if it has no usual name

	Tests []*Test
	Files []string // every file that was read, those that a promptfoo config names too
	// Scenarios counts the multi-turn scenarios that were met, which are not cases.
	Scenarios int
}

// Read adds the tests in a file. It is an error if there are none.
func (r *Reader) Read(path string) error {
	before := len(r.Tests) + r.Scenarios
	if err := r.readFile(path, nil); err != nil {
		return err
	}
	if len(r.Tests)+r.Scenarios == before {
		return fmt.Errorf("%s:1: the file holds no tests", path)
	}
	return nil
}

// readFile reads a file whose tests have config, if it is not nil, as the promptfoo config around them.
func (r *Reader) readFile(path string, config *tree.Node) error {
	if slices.Contains(r.Files, path) {
		return nil
	}
	r.Files = append(r.Files, path)
	visit := func(line int, row *tree.Node) error { return r.readRow(path, line, row, config) }
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
		data, err := files.ReadText(path)
		if err != nil {
			return err
		}
		return yamlRows(path, data, visit)
	}
	if path != rows.Stdin {
		return logs.Rows(path, nil, visit)
	}
	data, err := io.ReadAll(r.Stdin)
	if err != nil {
		return err
	}
	if startsAsYAML().Match(data) {
		return yamlRows(path, data, visit)
	}
	return logs.Rows(path, bytes.NewReader(data), visit)
}

// startsAsYAML tells YAML from JSON and tables, for input that has no name.
var startsAsYAML = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\x{feff}?\s*(#|---|-\s|\w+:\s)`)
})

func (r *Reader) readRow(path string, line int, row, config *tree.Node) error {
	list := testsIn(row)
	if list != nil && list.Key == "tests" {
		config = row
	}
	var err error
	switch file, isFile := strings.CutPrefix(row.Scalar(), "file://"); {
	case isFile || row.Is(tree.Text) && config != nil:
		err = r.readNamed(filepath.Dir(path), file, config)
	case !row.Is(tree.Object):
		err = errors.New("want a test here, with keys and values")
	case isScenario(row):
		r.Scenarios++
	case list == nil:
		err = r.addTests(row, config)
	default:
		for _, item := range listOf(list) {
			if err := r.readRow(path, line, item, config); err != nil {
				return err
			}
		}
	}
	if err != nil {
		return fmt.Errorf("%s:%d: %w", path, line, err)
	}
	return nil
}

// testsIn returns where a file that is one object keeps its tests, or nil if the object is a test itself.
func testsIn(row *tree.Node) *tree.Node {
	if tests := member(row, "tests"); tests != nil {
		return tests
	}
	lists := []*tree.Node{member(member(row, "suite"), "cases")}
	for _, key := range []string{"cases", "goldens", "examples", "items", "data"} {
		lists = append(lists, member(row, key))
	}
	at := slices.IndexFunc(lists, func(list *tree.Node) bool { return list.Is(tree.Array) })
	if at < 0 || fieldsOf(row).has(inputNames...) {
		return nil
	}
	return lists[at]
}

// addTests adds a row's test. If the variable with the question is a list of texts, each makes one, as in promptfoo.
func (r *Reader) addTests(row, config *tree.Node) error {
	questions := fieldsOf(member(row, "vars")).take(inputNames...)
	if !questions.Is(tree.Array) || !questions.Kids[0].Is(tree.Text) {
		return r.addTest(row, config)
	}
	for _, question := range questions.Kids {
		*questions = *question.Named(questions.Key)
		if err := r.addTest(row, config); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) addTest(row, config *tree.Node) error {
	names := inputNames
	if r.Input != "" {
		names = append([]string{nameOf(r.Input)}, names...)
	}
	test, err := readTest(row, config, names)
	if err == nil {
		r.Tests = append(r.Tests, test)
	}
	return err
}

// readNamed reads the files that a promptfoo config names, perhaps by a pattern.
func (r *Reader) readNamed(dir, pattern string, config *tree.Node) error {
	if !filepath.IsAbs(pattern) {
		pattern = filepath.Join(dir, pattern)
	}
	paths, _ := filepath.Glob(pattern) // a malformed pattern names no file
	if len(paths) == 0 || slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".py"}, filepath.Ext(pattern)) {
		return hint.With(fmt.Errorf("the tests are in %s, which is no file of data here", pattern),
			"save them as YAML, JSON or CSV, and import that file")
	}
	for _, path := range paths {
		if err := r.readFile(path, config); err != nil {
			return err
		}
	}
	return nil
}
