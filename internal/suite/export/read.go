package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"

	"goldset/casefile"
	"goldset/internal/base/files"
)

// marker is a key that every test has, in every format.
const marker = "goldset_digest"

// test is one test of an export file, as read back.
type test struct {
	line       int
	id, digest string
	golden     bool
	content    string // the same for tests that differ only in layout
}

// Recognize reports whether a file is an export, in any format. A file that
// only mentions one, or holds a runner's results, is not.
func Recognize(file []byte) bool {
	_, ok := detect(decode(file))
	return ok
}

// decode returns nothing for a file that is not text.
func decode(file []byte) []byte {
	var text bytes.Buffer
	text.Grow(len(file) + bytes.MinRead)
	if _, err := text.ReadFrom(files.Text(bytes.NewReader(file))); err != nil {
		return nil
	}
	return text.Bytes()
}

func detect(text []byte) (codec, bool) {
	format := Promptfoo
	switch start := firstLine(text); {
	case bytes.HasPrefix(text, []byte(promptfooBanner)):
	case !bytes.Contains(text, []byte(marker)):
		return codec{}, false
	case bytes.HasPrefix(start, []byte("{")):
		return detectRows(text)
	case bytes.HasPrefix(start, []byte("-")):
		tests, _ := readPromptfoo(text)
		if !slices.ContainsFunc(tests, func(t test) bool { return t.digest != "" }) {
			return codec{}, false
		}
	case strings.HasPrefix(strings.ReplaceAll(string(start), `"`, ""), csvFirstColumns):
		format = CSV
	default:
		return codec{}, false
	}
	c, err := codecOf(format)
	return c, err == nil
}

// firstLine returns the first line that is neither blank nor a comment.
func firstLine(text []byte) []byte {
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '#' {
			return line
		}
	}
	return nil
}

// detectRows judges JSON lines by the first that has the marker.
func detectRows(text []byte) (codec, bool) {
	before, _, _ := bytes.Cut(text, []byte(marker))
	line, _, _ := bytes.Cut(text[bytes.LastIndexByte(before, '\n')+1:], []byte("\n"))
	row := gjson.ParseBytes(line)
	if !row.IsObject() || row.Get("output").Exists() || row.Get("actual_output").Exists() {
		return codec{}, false
	}
	for _, c := range codecs {
		if c.label != "" && row.Get(c.signature).Exists() && row.Get(c.label+"."+marker).Exists() {
			return c, true
		}
	}
	return codec{}, false
}

func (c codec) read(text []byte) ([]test, error) {
	switch c.format {
	case Promptfoo:
		return readPromptfoo(text)
	case CSV:
		return readCSV(text)
	}
	var tests []test
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		content, err := casefile.Canonical(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		tests = append(tests, labelled(number, string(content), c.label))
	}
	return tests, nil
}

func labelled(line int, content, path string) test {
	label := gjson.Get(content, path)
	id := label.Get("goldset_id")
	if !id.Exists() {
		id = label.Get("id")
	}
	return test{line, id.Str, label.Get(marker).Str, label.Get("golden").Type == gjson.True, content}
}

func readPromptfoo(text []byte) ([]test, error) {
	var nodes []yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	errFirst, errSecond := decoder.Decode(&nodes), decoder.Decode(new(yaml.Node))
	if errFirst != nil && !errors.Is(errFirst, io.EOF) || !errors.Is(errSecond, io.EOF) {
		return nil, errors.New("it is not one YAML list")
	}
	tests := make([]test, len(nodes))
	for i, node := range nodes {
		var value map[string]any
		err := node.Decode(&value)
		content, jsonErr := json.Marshal(value)
		if err != nil || jsonErr != nil {
			return nil, fmt.Errorf("line %d is not a test", node.Line)
		}
		tests[i] = labelled(node.Line, string(content), "metadata")
	}
	return tests, nil
}

func readCSV(text []byte) ([]test, error) {
	columns := strings.Split(csvColumns, ",")
	id, golden, digest := slices.Index(columns, "id"), slices.Index(columns, "golden"), slices.Index(columns, marker)
	reader := csv.NewReader(bytes.NewReader(text))
	var tests []test
	for header := true; ; header = false {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return tests, nil
		}
		if err != nil {
			return nil, err
		}
		cells = append(cells, make([]string, max(0, len(columns)-len(cells)))...) // an older file has fewer columns
		if line, _ := reader.FieldPos(0); !header {
			tests = append(tests, test{line, cells[id], cells[digest], cells[golden] == "true", fmt.Sprintf("%q", cells)})
		}
	}
}
