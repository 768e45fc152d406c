package export

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"goldset/internal/base/display"
	"goldset/internal/base/hint"
	"goldset/internal/suite/check"
	"goldset/internal/trust/gate"
)

// ErrMismatch is the error for an export file that the golden cases do not back.
var ErrMismatch = errors.New("the export does not match the golden cases")

// ErrNotAnExport is the error for a file that [Recognize] would not.
var ErrNotAnExport = errors.New("not a goldset export")

// Verify checks an export file against the golden cases of a report. Any subset
// of them will do, exported at any commit and laid out in any way, but each
// test must say just what goldset would write for its case now.
func Verify(path string, file []byte, found *gate.Report) error {
	standIns, err := check.StandIns(found)
	if err != nil {
		return err
	}
	return verify(path, file, origin{name: found.Name(), golden: true, standIns: standIns}, func(id string) *item {
		if it := found.Item(id); it != nil && found.IsGolden(it) {
			return it
		}
		return nil
	})
}

func verify(path string, file []byte, from origin, golden func(id string) *item) error {
	text := decode(file)
	c, ok := detect(text)
	if !ok {
		return ErrNotAnExport
	}
	v := verifier{c, from, golden}
	if err := v.check(text); err != nil {
		return hint.With(fmt.Errorf("%w: %w", ErrMismatch, err),
			"write it again with `goldset export --format %s --out %s`, or keep it out of git", c.format, display.Shell(path))
	}
	return nil
}

type verifier struct {
	codec  codec
	origin origin
	golden func(id string) *item
}

var errMarked = errors.New("it is marked golden: false")

func (v verifier) check(text []byte) error {
	if v.codec.format == Promptfoo {
		header, body := splitHeader(text)
		if bytes.Contains(header, []byte("\n# golden: false")) {
			return errMarked
		}
		if v.untouched(body) {
			return nil
		}
	}
	got, err := v.codec.read(text)
	if err != nil {
		return err
	}
	items, err := v.named(got)
	if err != nil {
		return err
	}
	want, err := v.write(items)
	if err != nil {
		return err
	}
	wanted, err := v.codec.read(want)
	if err != nil {
		return err
	}
	for i, t := range got {
		if i >= len(wanted) || !v.same(t, wanted[i]) {
			return fmt.Errorf("line %d: the test for %s was edited, or its role or intent has changed since", t.line, t.id)
		}
	}
	if len(got) < len(wanted) {
		return fmt.Errorf("a step of %s is missing", wanted[len(got)].id)
	}
	return nil
}

func (v verifier) same(got, want test) bool {
	return got.content == want.content ||
		v.codec.format == Promptfoo && sameInFormat1(got.content, want.content, v.golden(want.id))
}

// named returns the golden items that the tests name, in the tests' order.
func (v verifier) named(tests []test) ([]*item, error) {
	if len(tests) == 0 {
		return nil, errors.New("it holds no tests")
	}
	var items []*item
	for _, t := range tests {
		switch it := v.golden(t.id); {
		case t.id == "":
			return nil, fmt.Errorf("line %d: the test names no case", t.line)
		case !t.golden:
			return nil, fmt.Errorf("line %d: %w", t.line, errMarked)
		case it == nil || !it.IsCase() && !v.codec.scenarios:
			return nil, fmt.Errorf("line %d: %s is not golden", t.line, display.Line(t.id, 64))
		case t.digest != check.DigestPrefix+it.Digest:
			return nil, fmt.Errorf("line %d: the test is stale: %s has changed since the export", t.line, t.id)
		case len(items) == 0 || items[len(items)-1] != it: // a scenario is several tests
			items = append(items, it)
		}
	}
	return items, nil
}

func (v verifier) write(items []*item) ([]byte, error) {
	var file bytes.Buffer
	err := encode(&file, v.codec, v.origin, items)
	return decode(file.Bytes()), err
}

// untouched reports whether promptfoo tests are, byte for byte, what goldset
// writes now. That is the usual case, and far quicker to see than YAML is to parse.
func (v verifier) untouched(body []byte) bool {
	var items []*item
	for line := range bytes.Lines(body) {
		quoted, ok := bytes.CutPrefix(line, []byte("    goldset_id: "))
		if !ok {
			continue
		}
		id, _ := strconv.Unquote(strings.TrimSpace(string(quoted)))
		it := v.golden(id)
		if it == nil {
			return false
		}
		if len(items) == 0 || items[len(items)-1] != it {
			items = append(items, it)
		}
	}
	want, err := v.write(items)
	_, want = splitHeader(want)
	return err == nil && len(items) > 0 && bytes.Equal(bytes.ReplaceAll(body, []byte("\r\n"), []byte("\n")), want)
}

// splitHeader cuts a YAML file after its leading comment lines. A line with
// any other kind of line break in it could hide a test, so it is not a comment.
func splitHeader(text []byte) (header, body []byte) {
	n := 0
	for line := range bytes.Lines(text) {
		if line[0] != '#' || bytes.ContainsAny(bytes.TrimRight(line, "\r\n"), "\r\u0085\u2028\u2029") {
			break
		}
		n += len(line)
	}
	return text[:n], text[n:]
}
