package check

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"goldset/internal/base/files"
	"goldset/internal/base/hint"
	"goldset/report"
)

// ErrBadResults is the error for a file that cannot be read as a run's results.
var ErrBadResults = errors.New("cannot read the results")

// maxSize bounds one file, which is held in memory.
const maxSize = 1 << 30

// Read reads promptfoo's results (JSON or JSONL), rows of {id, output,
// tool_calls, final_state} (JSONL or a JSON list), or a scenario transcript.
func Read(name string, r io.Reader) ([]report.Answer, error) {
	data, err := files.ReadAtMost(r, maxSize)
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrBadResults, name, err)
	}
	rows, offset, err := parse(data)
	if err != nil {
		line := 1 + bytes.Count(data[:min(offset, len(data))], []byte("\n"))
		return nil, hint.With(fmt.Errorf("%w: %s:%d: %w", ErrBadResults, name, line, err),
			`give the file from "goldset run --out" or "promptfoo eval -o", or JSON lines such as %s`,
			`{"id": "3f9a1c0be2d4", "output": "…"}`)
	}
	return rows, nil
}

// parse returns, with an error, its offset in data.
func parse(data []byte) (rows []report.Answer, offset int, err error) {
	if !utf8.Valid(data) {
		valid := bytes.ToValidUTF8(data, []byte{0})
		return nil, bytes.IndexByte(valid, 0), errors.New("the text is not UTF-8; save the file as UTF-8")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	for {
		offset = len(data) - len(bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"))
		var raw json.RawMessage
		err = decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return rows, 0, nil
		}
		if err != nil {
			offset, err = diagnose(data, offset)
			return nil, offset, err
		}
		for _, value := range unwrap(gjson.ParseBytes(raw)) {
			rows, err = appendRows(rows, value)
			if err != nil {
				return nil, offset + value.Index, err
			}
		}
	}
}

// diagnose finds the fault in the JSON value that starts at offset. A value
// that starts with more than a bracket on its line is one of JSON lines, and so
// ends there: a parser would read on, and blame the next line.
func diagnose(data []byte, offset int) (int, error) {
	value := data[offset:]
	if line, _, _ := bytes.Cut(value, []byte("\n")); len(bytes.TrimSpace(line)) > 1 {
		value = bytes.TrimSpace(line)
	}
	fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(value, new(json.RawMessage)))
	if !ok || strings.HasPrefix(fault.Error(), "unexpected end") {
		return offset + len(bytes.TrimSpace(value)), errors.New("the JSON is cut off")
	}
	at := int(fault.Offset) - 1
	if bytes.HasPrefix(value[at:], []byte("NaN")) || bytes.HasPrefix(value[at:], []byte("Infinity")) {
		return offset + at, errors.New("NaN and Infinity are not JSON; write null")
	}
	return offset + at, fmt.Errorf("not valid JSON: %w", fault) // it quotes one character at most
}

// unwrap returns the rows in a JSON value: those of a list or of a whole promptfoo run, or itself.
func unwrap(value gjson.Result) []gjson.Result {
	list := value
	for range 2 {
		if inner := list.Get("results"); list.IsObject() && inner.Exists() && !list.Get("id").Exists() {
			list = inner
		}
	}
	if !list.IsArray() {
		return []gjson.Result{value}
	}
	var values []gjson.Result
	for _, element := range list.ForEach {
		values = append(values, element)
	}
	return values
}
