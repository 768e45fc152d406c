// Package yamlfile reads YAML strictly, with errors that name the file and the
// line, and writes it so that text survives byte for byte and edits touch few lines.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

// The limits on a file. Each value takes far more memory than its text does.
const (
	MaxSize   = 64 << 20 // bytes
	maxValues = 4 << 20
	// maxSettings is for [Decode], where the library compares every key with every other.
	maxSettings = 256 << 10
)

func checkSize(path string, data []byte, limit int) error {
	switch {
	case len(data) > limit:
		return &Error{path, 1, fmt.Sprintf("the file is larger than the limit of %d KiB", limit>>10)}
	case len(data) > maxValues && bytes.Count(data, []byte(","))+bytes.Count(data, []byte("\n")) > maxValues:
		return &Error{path, 1, fmt.Sprintf("the file has more lines and commas than the limit of %d", maxValues)}
	}
	return nil
}

// Node is a node of a YAML document.
type Node = yaml.Node

// Error is a fault at a place in a file.
type Error struct {
	Path  string
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Cause) }

// Doc is a parsed file. Its methods read nodes and keep the first fault, so
// that a reader can go through every field and check [Doc.Err] once.
type Doc struct {
	Path     string
	Root     *Node
	Comments string // those before and after the root that belong to no node
	err      error
}

// Parse reads a file that holds one document.
func Parse(path string, data []byte) (*Doc, error) {
	if err := checkSize(path, data, MaxSize); err != nil {
		return nil, err
	}
	var root Node
	if err := decode(path, data, &root); err != nil {
		return nil, err
	}
	if len(root.Content) == 0 {
		return nil, &Error{path, 1, "the file is empty"}
	}
	return &Doc{Path: path, Root: root.Content[0], Comments: root.HeadComment + "\n" + root.FootComment}, nil
}

// Decode reads a file of settings into a struct. Unknown and duplicate keys are errors; an
// empty file leaves v as it was.
func Decode(path string, data []byte, v any) error {
	if err := checkSize(path, data, maxSettings); err != nil {
		return err
	}
	return decode(path, data, v)
}

func decode(path string, data []byte, v any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(v); errors.Is(err, io.EOF) {
		return nil
	} else if err != nil {
		return locate(path, data, err)
	}
	for {
		var next Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return locate(path, data, err)
		}
		if extra := next.Content[0]; extra.Kind != yaml.ScalarNode || extra.Value != "" {
			return &Error{path, next.Line, "a second YAML document starts here; a file holds one"}
		}
	}
}

var (
	libraryError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`line (\d+): (.*)`) })
	unknownField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^field (.*) not found in type .*`) })
	wrongType    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^cannot unmarshal !!(\w+).*`) })
)

// locate turns the YAML library's message into an [Error] in a user's words.
func locate(path string, data []byte, err error) error {
	if before, _, found := bytes.Cut(append([]byte{'\n'}, data...), []byte("\n<<<<<<< ")); found {
		return &Error{path, bytes.Count(before, []byte{'\n'}) + 1, "unresolved merge conflict"}
	}
	located := &Error{path, 1, strings.TrimPrefix(err.Error(), "yaml: ")}
	if m := libraryError().FindStringSubmatch(err.Error()); m != nil {
		located.Line, _ = strconv.Atoi(m[1])
		located.Cause = unknownField().ReplaceAllString(m[2], `unknown key "$1"`)
		located.Cause = wrongType().ReplaceAllString(located.Cause, "a value of type $1 does not fit here")
	}
	switch cause := located.Cause; {
	case strings.HasPrefix(cause, "mapping values are not allowed"):
		located.Cause += `; put text that holds ": " in quotes`
	case strings.HasPrefix(cause, "found character that cannot start any token"):
		located.Cause += "; indent with spaces and not tabs, and put text that starts with ` @ or % in quotes"
	case strings.HasPrefix(cause, "did not find expected ',' or"):
		located.Line++ // the library counts this one from 0
		located.Cause += "; inside {…} or […], put text that holds ? , or : in quotes"
	}
	return located
}

// Err returns the first fault that reading met.
func (d *Doc) Err() error { return d.err }

// Fail records a fault at n's line, unless there is one already.
func (d *Doc) Fail(n *Node, format string, args ...any) {
	if d.err == nil {
		d.err = &Error{d.Path, n.Line, fmt.Sprintf(format, args...)}
	}
}
