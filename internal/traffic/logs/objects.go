package logs

import (
	"io"

	"goldset/internal/base/parallel"
)

// Object is a JSON object of a file, on one line.
type Object struct {
	JSON []byte
	file string
	line int
}

// Fault returns err as an error at the object's file and line.
func (o Object) Fault(err error) error { return &RowError{File: o.file, Line: o.line, Err: err} }

// Objects reads the JSON objects of a file as they stand: one after another, or
// in a list. Batches of them go through work, several at once, and then to
// consume, in order. It stops at the first error in the file's order.
func Objects[T any](path string, stdin io.Reader, work func([]Object) (T, error), consume func(T) error) error {
	src := (&reader{options: Options{Stdin: stdin}, whole: true}).source(path, 0)
	type worked struct {
		result T
		err    error
	}
	return parallel.Stream(func(send func(batch) error) error { return src.split(path, send) }, func(b batch) worked {
		objects, invalid := b.objects(false)
		result, err := work(objects)
		if err == nil && invalid != nil {
			err = invalid[0]
		}
		return worked{result, err}
	}, func(w worked) error {
		if w.err != nil {
			return w.err
		}
		return consume(w.result)
	})
}

// objects returns the batch's rows up to the first that is invalid, or all the valid ones.
func (b batch) objects(skipInvalid bool) (objects []Object, invalid []error) {
	var p parser
	objects = make([]Object, 0, len(b.rows))
	for _, row := range b.rows {
		object, n, err := Object{file: b.name, line: row.line}, node{}, row.err
		if err == nil {
			n, err = p.parseRow(row.text)
		}
		if err != nil {
			if invalid = append(invalid, object.Fault(err)); !skipInvalid {
				break
			}
			continue
		}
		object.JSON = n.appendJSON(make([]byte, 0, len(row.text)))
		objects = append(objects, object)
	}
	return objects, invalid
}
