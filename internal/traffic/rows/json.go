package rows

import (
	"errors"
	"strings"

	"goldset/internal/traffic/tree"
)

// wrapperBytes is the size from which an object that wraps a list of rows is
// streamed. A smaller one is a row, which its reader unwraps once it is parsed.
const wrapperBytes = 256 << 10

const whiteSpace = " \t\r\n"

var (
	errNoObject   = errors.New("not a JSON object")
	errBrokenList = errors.New("the list of records is cut off, or is not valid JSON")
)

// splitJSON cuts JSON into rows: objects one after another, on a line or several
// each, and the items of lists. It only matches brackets; the parser checks the rest.
func (w *window) splitJSON() error {
	for {
		err := w.skipSpace()
		switch {
		case err != nil:
		case w.rest == "":
			return w.flush()
		case w.rest[0] == ',':
			w.take(1)
		case w.rest[0] == '{':
			err = w.object(0)
		case w.listFollows():
			err = w.list(1)
		default:
			err = w.strayLine()
		}
		if err != nil {
			return err
		}
	}
}

// skipSpace also skips the marks that concatenated files leave. Afterwards rest is empty only at the end of the file.
func (w *window) skipSpace() error {
	const byteOrderMark, separators = "\ufeff", whiteSpace + "\x1e\x1a"
	for {
		w.take(len(w.rest) - len(strings.TrimLeft(w.rest, separators)))
		switch {
		case strings.HasPrefix(w.rest, byteOrderMark):
			w.take(len(byteOrderMark))
		case w.eof || !strings.HasPrefix(byteOrderMark, w.rest):
			return nil
		default:
			if err := w.more(); err != nil {
				return err
			}
		}
	}
}

// listFollows reports whether a list of objects comes next.
func (w *window) listFollows() bool {
	if w.rest[0] != '[' {
		return false
	}
	inside := func() string { return strings.TrimLeft(w.rest, whiteSpace+"[") }
	_ = w.until(func() bool { return inside() != "" }) // the next read fails as well
	return inside() == "" || inside()[0] == '{' || inside()[0] == ']'
}

func (w *window) strayLine() error {
	if err := w.until(func() bool { return strings.Contains(w.rest, "\n") }); err != nil {
		return err
	}
	line, _, _ := strings.Cut(w.rest, "\n")
	w.reject(errNoObject)
	w.take(len(line))
	return nil
}

func (w *window) reject(cause error) { w.Rows = append(w.Rows, Row{Line: w.line, Err: cause}) }

// object takes the object ahead as a row, or streams the lists that it wraps.
func (w *window) object(depth int) error {
	for {
		end, lastOpened := valueEnd(w.rest, w.eof, true)
		if end == unknown && w.eof {
			end = len(w.rest)
		}
		if end != unknown {
			w.Rows = append(w.Rows, Row{Line: w.line, text: w.rest[:end]})
			w.take(end)
			return nil
		}
		if len(w.rest) > wrapperBytes && w.wrapsListAt(lastOpened) {
			return w.wrapper(depth + 1)
		}
		if err := w.more(); err != nil {
			return err
		}
	}
}

// wrapsListAt reports whether the object ahead is a wrapper, going by its members up to the one that opens there.
func (w *window) wrapsListAt(at int) bool {
	if w.layout == nil || w.rest[at] != '[' || !strings.HasPrefix(strings.TrimLeft(w.rest[at:], whiteSpace+"["), "{") {
		return false
	}
	start, err := tree.Parse(w.rest[:at] + "[]}")
	return err == nil && w.layout.IsWrapper(start.Members())
}

func (w *window) wrapper(depth int) error {
	key := ""
	return w.elements('}', depth, func() error {
		if w.listFollows() && w.layout.IsWrapper(named([]string{key})) {
			return w.list(depth + 1)
		}
		skipped, err := w.value()
		key = strings.Trim(skipped, `"`)
		return err
	})
}

func (w *window) list(depth int) error {
	return w.elements(']', depth, func() error {
		switch w.rest[0] {
		case '{':
			return w.object(depth)
		case '[':
			return w.list(depth + 1)
		}
		w.reject(errNoObject)
		_, err := w.value()
		return err
	})
}

// elements consumes the container ahead, and calls consume at every key and value in it.
func (w *window) elements(closer byte, depth int, consume func() error) error {
	if depth > tree.MaxDepth {
		return w.fail(tree.ErrTooDeep)
	}
	w.take(1)
	for {
		err := w.skipSpace()
		switch {
		case err != nil:
		case w.rest == "":
			w.reject(errBrokenList)
			return nil
		case w.rest[0] == closer:
			w.take(1)
			return nil
		case w.rest[0] == ',' || w.rest[0] == ':':
			w.take(1)
		default:
			err = consume()
		}
		if err != nil {
			return err
		}
	}
}

// value consumes the value ahead, or at least a byte.
func (w *window) value() (string, error) {
	var end int
	err := w.until(func() bool {
		end, _ = valueEnd(w.rest, w.eof, true)
		return end != unknown
	})
	if end == unknown {
		end = len(w.rest)
	}
	return w.take(max(end, 1)), err
}
