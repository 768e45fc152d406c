package rows

import (
	"cmp"
	"io"
	"strings"

	"goldset/internal/base/parallel"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

// Object is a JSON object of a file, on one line.
type Object struct {
	JSON []byte
	file string
	line int
}

// Fault returns err as an error at the object's file and line.
func (o Object) Fault(err error) error { return &report.LogError{File: o.file, Line: o.line, Err: err} }

// Objects reads the JSON objects of a file as they stand: one after another, or in a list. Batches of them go
// through work, several at once, and then to consume, in order. It stops at the first error in the file's order.
func Objects[T any](path string, stdin io.Reader, work func([]Object) (T, error), consume func(T) error) error {
	_, err := streamObjects(path, stdin, false, work, consume)
	return err
}

// Filter copies the JSON objects in r to w, one a line and in order, each as change leaves it. change is given many
// at a time, on several goroutines at once. Filter stops at the first invalid row, unless told to skip and count.
func Filter(r io.Reader, w io.Writer, skipInvalid bool, change func(lines []string) error) (skipped int, err error) {
	return streamObjects(Stdin, r, skipInvalid, func(objects []Object) (string, error) {
		lines := make([]string, len(objects), len(objects)+1)
		for i, object := range objects {
			lines[i] = string(object.JSON)
		}
		err := change(lines)
		return strings.Join(append(lines, ""), "\n"), err
	}, func(lines string) error {
		_, err := io.WriteString(w, lines)
		return err
	})
}

func streamObjects[T any](
	path string, stdin io.Reader, skipInvalid bool, work func([]Object) (T, error), consume func(T) error,
) (skipped int, err error) {
	reader := Reader{Stdin: stdin}
	split := func(send func(Batch) error) error { return reader.Split(path, send) }
	type worked struct {
		result       T
		skipped      int
		err, invalid error
	}
	err = parallel.Stream(split, func(b Batch) worked {
		objects, invalid := b.objects(skipInvalid)
		result, err := work(objects)
		return worked{result, len(b.Rows) - len(objects), err, invalid}
	}, func(w worked) error {
		if w.err != nil {
			return w.err
		}
		if w.invalid == nil {
			skipped += w.skipped
		}
		return cmp.Or(consume(w.result), w.invalid)
	})
	return skipped, err
}

// objects returns the batch's rows up to the first that is invalid, or else all the valid ones.
func (b Batch) objects(skipInvalid bool) (objects []Object, invalid error) {
	objects = make([]Object, 0, len(b.Rows))
	for row, parsed := range b.Objects(new(tree.Parser)) {
		object := Object{file: b.File, line: row.Line}
		if row.Err == nil {
			object.JSON = parsed.JSON()
			objects = append(objects, object)
		} else if !skipInvalid {
			return objects, object.Fault(row.Err)
		}
	}
	return objects, nil
}
