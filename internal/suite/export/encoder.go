package export

import (
	"io"
	"strconv"

	"goldset/casefile"
	"goldset/internal/workspace"
)

// DigestPrefix starts every digest in an export. Without it promptfoo takes the
// hex digits for a secret and blanks them in its results.
const DigestPrefix = "sha256:"

type item = workspace.Item

// origin is what an export says about itself.
type origin struct {
	name, setID, commit, version string
	golden                       bool
}

// encoder appends tests to a buffer. Only the header depends on the revision,
// so a test's bytes stay the same for as long as its case does.
type encoder struct {
	origin
	codec   codec
	b       []byte
	err     error
	anchors map[string]bool   // scripts already written
	regexes map[string]string // patterns already translated
}

func encode(w io.Writer, c codec, from origin, items []*item) error {
	const flushAt = 64 << 10
	e := &encoder{origin: from, codec: c, b: make([]byte, 0, 2*flushAt), anchors: map[string]bool{}, regexes: map[string]string{}}
	if c.header != nil {
		c.header(e)
	}
	for i, it := range items {
		if it.Case != nil {
			c.test(e, it)
		} else {
			c.scenario(e, it)
		}
		if e.err == nil && (len(e.b) >= flushAt || i == len(items)-1) {
			_, e.err = w.Write(e.b)
			e.b = e.b[:0]
		}
		if e.err != nil {
			break
		}
	}
	return e.err
}

// raw appends parts as they are.
func (e *encoder) raw(parts ...string) {
	for _, part := range parts {
		e.b = append(e.b, part...)
	}
}

// text appends key as it is, then value in quotes.
func (e *encoder) text(key, value string) { e.b = appendString(append(e.b, key...), value) }

// optional is [encoder.text] unless value is empty.
func (e *encoder) optional(key, value string) {
	if value != "" {
		e.text(key, value)
	}
}

// nullable is [encoder.text] with null for an empty value.
func (e *encoder) nullable(key, value string) {
	if value == "" {
		e.raw(key, "null")
	} else {
		e.text(key, value)
	}
}

func (e *encoder) number(key string, n int) {
	e.b = strconv.AppendInt(append(e.b, key...), int64(n), 10)
}

func (e *encoder) assertions(key string, c *casefile.Case) {
	e.b = appendList(append(e.b, key...), c.Assertions, appendAssertion)
}

func appendAssertion(b []byte, a casefile.Assertion) []byte {
	return escapeFrom(a.AppendJSON(b), len(b))
}

func appendTurn(b []byte, turn casefile.Turn) []byte {
	b = appendString(append(b, `{"role":`...), turn.Role)
	return append(appendString(append(b, `,"content":`...), turn.Content), '}')
}

// messages returns the whole conversation, with the input as its last turn.
func messages(c *casefile.Case) []casefile.Turn {
	n := len(c.History)
	return append(c.History[:n:n], casefile.Turn{Role: "user", Content: c.Input})
}
