package logs

import (
	"errors"
	"strings"
)

// wrapperBytes is the size from which an object that wraps a list of rows is
// streamed. A smaller one is a row, and is unwrapped once it is parsed.
const wrapperBytes = 256 << 10

var errBrokenList = errors.New("the list of records is cut off, or is not valid JSON")

// splitter cuts JSON into rows: values one after another, on a line or several
// each, and the elements of lists. It only matches brackets; the parser checks.
type splitter struct{ *window }

func (s splitter) run() error {
	for {
		c, err := s.next()
		switch {
		case err != nil:
			return err
		case s.rest == "":
			return s.flush()
		case c == ',':
			s.take(1)
		case c == '{':
			err = s.object(0)
		case c == '[' && s.listFollows():
			err = s.list(1)
		default:
			err = s.strayLine()
		}
		if err != nil {
			return err
		}
	}
}

// next skips white space, and the marks that concatenated files leave, and
// returns the next byte. At the end of the file rest is empty.
func (s splitter) next() (byte, error) {
	for {
		i := 0
		for i < len(s.rest) && (space(s.rest[i]) || s.rest[i] == '\x1e' || s.rest[i] == '\x1a') {
			i++
		}
		s.take(i)
		switch {
		case strings.HasPrefix(s.rest, "\ufeff"):
			s.take(len("\ufeff"))
		case s.rest != "" && (s.eof || s.rest != "\xef" && s.rest != "\xef\xbb"):
			return s.rest[0], nil
		case s.eof:
			return 0, nil
		default:
			if err := s.more(); err != nil {
				return 0, err
			}
		}
	}
}

// listFollows reports whether the bracket ahead opens a list of objects.
func (s splitter) listFollows() bool {
	for {
		inside := strings.TrimLeft(s.rest[1:], " \t\r\n[")
		if inside != "" || s.eof || s.more() != nil {
			return inside == "" || inside[0] == '{' || inside[0] == ']'
		}
	}
}

func (s splitter) strayLine() error {
	for !strings.Contains(s.rest, "\n") && !s.eof {
		if err := s.more(); err != nil {
			return err
		}
	}
	line, _, _ := strings.Cut(s.rest, "\n")
	s.rows = append(s.rows, row{line: s.line, err: errNoObject})
	s.take(len(line))
	return nil
}

// object takes the object ahead as a row, or streams the lists that it wraps.
func (s splitter) object(depth int) error {
	for {
		end, inside := valueEnd(s.rest, s.eof, true)
		if end >= 0 || s.eof {
			if end < 0 {
				end = len(s.rest)
			}
			s.rows = append(s.rows, row{line: s.line, text: s.rest[:end]})
			s.take(end)
			return nil
		}
		if len(s.rest) > wrapperBytes && !s.whole && s.wraps(s.rest, inside) {
			return s.wrapper(depth + 1)
		}
		if err := s.more(); err != nil {
			return err
		}
	}
}

// wraps reports whether the start of an object, up to the member that opens at
// inside, shows it to be a wrapper.
func (s splitter) wraps(start string, inside int) bool {
	if inside == 0 || start[inside] != '[' || !strings.HasPrefix(strings.TrimLeft(start[inside:], " \t\r\n["), "{") {
		return false
	}
	head, err := parseOnce(start[:inside] + "[]}")
	if err != nil || len(head.kids) == 0 {
		return false
	}
	return holdsRows(head.kids[len(head.kids)-1].key) && newPlan(head.kids, s.mapping).shape == nil
}

func (s splitter) wrapper(depth int) error {
	key := ""
	return s.elements('}', depth, func(c byte) error {
		if c == '[' && holdsRows(key) && s.listFollows() {
			return s.list(depth + 1)
		}
		other, err := s.value()
		key = strings.Trim(other, `"`)
		return err
	})
}

func (s splitter) list(depth int) error {
	return s.elements(']', depth, func(c byte) error {
		switch c {
		case '{':
			return s.object(depth)
		case '[':
			return s.list(depth + 1)
		}
		s.rows = append(s.rows, row{line: s.line, err: errNoObject})
		_, err := s.value()
		return err
	})
}

// elements consumes the container ahead, calling each at every key and value.
func (s splitter) elements(closer byte, depth int, each func(first byte) error) error {
	if depth > maxDepth {
		return s.fail(errTooDeep)
	}
	s.take(1)
	for {
		c, err := s.next()
		switch {
		case err != nil:
		case s.rest == "":
			s.rows = append(s.rows, row{line: s.line, err: errBrokenList})
			return nil
		case c == closer:
			s.take(1)
			return nil
		case c == ',' || c == ':':
			s.take(1)
		default:
			err = each(c)
		}
		if err != nil {
			return err
		}
	}
}

// value consumes the value ahead, or at least a byte.
func (s splitter) value() (string, error) {
	for {
		if end, _ := valueEnd(s.rest, s.eof, true); end >= 0 {
			return s.take(max(end, 1)), nil
		} else if s.eof {
			return s.take(len(s.rest)), nil
		}
		if err := s.more(); err != nil {
			return "", err
		}
	}
}
