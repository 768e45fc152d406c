package process

import (
	"io"
	"slices"
	"strings"
)

// tail passes a program's standard error on, and keeps its end, which tells why the program crashed.
type tail struct {
	to  io.Writer
	end []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const kept = 4 << 10
	t.end = append(t.end, data...)
	t.end = t.end[max(0, len(t.end)-kept):]
	if t.to != nil {
		_, _ = t.to.Write(data) // a closed terminal must not stop the program
	}
	return len(data), nil
}

// lastWords returns the last line that names an error, since Node prints a stack after it, or else the last line.
func (t *tail) lastWords() string {
	lines := strings.Split(strings.TrimSpace(string(t.end)), "\n")
	for _, line := range slices.Backward(lines) {
		if strings.Contains(line, "Error:") {
			return strings.TrimSpace(line)
		}
	}
	return strings.TrimSpace(lines[len(lines)-1])
}
