package logs

import (
	"io"
	"strings"

	"goldset/internal/base/parallel"
)

// Filter copies the JSON objects in r to w, one a line and in order, each as
// change leaves it. change is given many at a time, on several goroutines at
// once. Filter stops at the first invalid row, after those before it, unless
// told to skip and count.
func Filter(r io.Reader, w io.Writer, skipInvalid bool, change func(lines []string) error) (skipped int, err error) {
	src := (&reader{options: Options{Stdin: r}, whole: true}).source(Stdin, 0)
	type filtered struct {
		lines   string
		invalid []error
		err     error
	}
	produce := func(send func(batch) error) error { return src.split(Stdin, send) }
	err = parallel.Stream(produce, func(b batch) (f filtered) {
		var objects []Object
		objects, f.invalid = b.objects(skipInvalid)
		lines := make([]string, len(objects), len(objects)+1)
		for i := range objects {
			lines[i] = string(objects[i].JSON)
		}
		f.err = change(lines)
		if f.err == nil && len(lines) > 0 {
			f.lines = strings.Join(append(lines, ""), "\n")
		}
		return f
	}, func(f filtered) error {
		if _, err := io.WriteString(w, f.lines); err != nil {
			return err
		}
		if len(f.invalid) > 0 && !skipInvalid {
			return f.invalid[0]
		}
		skipped += len(f.invalid)
		return f.err
	})
	return skipped, err
}
