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

	"github.com/tidwall/gjson"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/internal/traffic/logs"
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
	if err := r.readFile(path, gjson.Result{}); err != nil {
		return err
	}
	if len(r.Tests)+r.Scenarios == before {
		return fmt.Errorf("%s:1: the file holds no tests", path)
	}
	return nil
}

// readFile reads a file whose tests have config, if it exists, as the promptfoo config around them.
func (r *Reader) readFile(path string, config gjson.Result) error {
	if slices.Contains(r.Files, path) {
		return nil
	}
	r.Files = append(r.Files, path)
	visit := func(line int, object string) error { return r.readRow(path, line, gjson.Parse(object), config) }
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
		data, err := files.ReadText(path)
		if err != nil {
			return err
		}
		return yamlRows(path, data, visit)
	}
	if path != "-" {
		return logs.Rows(path, nil, visit)
	}
	data, err := io.ReadAll(r.Stdin)
	if err != nil {
		return err
	}
	if startsAsYAML.Match(data) {
		return yamlRows(path, data, visit)
	}
	return logs.Rows(path, bytes.NewReader(data), visit)
}

// startsAsYAML tells YAML from JSON and tables, for input that has no name.
var startsAsYAML = regexp.MustCompile(`^\x{feff}?\s*(#|---|-\s|\w+:\s)`)

// listsOfTests are where a file that is one object keeps its tests.
var listsOfTests = []string{"tests", "suite.cases", "cases", "goldens", "examples", "items", "data"}

func (r *Reader) readRow(path string, line int, row, config gjson.Result) error {
	located := func(err error) error { return fmt.Errorf("%s:%d: %w", path, line, err) }
	switch {
	case strings.HasPrefix(row.Str, "file://") || row.Type == gjson.String && config.Exists():
		if err := r.readNamed(filepath.Dir(path), strings.TrimPrefix(row.Str, "file://"), config); err != nil {
			return located(err)
		}
		return nil
	case !row.IsObject():
		return located(errors.New("want a test here, with keys and values"))
	case isScenario(row):
		r.Scenarios++
		return nil
	}
	for _, key := range listsOfTests {
		list := row.Get(key)
		if !list.Exists() || key != "tests" && (!list.IsArray() || fieldsOf(row).has(inputNames...)) {
			continue
		}
		if key == "tests" {
			config = row
		}
		for _, item := range list.Array() {
			if err := r.readRow(path, line, item, config); err != nil {
				return err
			}
		}
		return nil
	}
	for _, single := range withEachQuestion(row) {
		test, err := readTest(single, config, r.Input)
		if err != nil {
			return located(err)
		}
		r.Tests = append(r.Tests, test)
	}
	return nil
}

// readNamed reads the files that a promptfoo config names, perhaps by a pattern.
func (r *Reader) readNamed(dir, pattern string, config gjson.Result) error {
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

// withEachQuestion makes a test of each entry, as promptfoo does, if the variable with the question is a list of texts.
func withEachQuestion(row gjson.Result) (rows []gjson.Result) {
	questions := fieldsOf(row.Get("vars")).take(inputNames...)
	if !questions.IsArray() || questions.Get("0").Type != gjson.String {
		return []gjson.Result{row}
	}
	for _, question := range questions.Array() {
		rows = append(rows, gjson.Parse(strings.Replace(row.Raw, questions.Raw, question.Raw, 1)))
	}
	return rows
}
