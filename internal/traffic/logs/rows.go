package logs

import (
	"bufio"
	"io"
	"os"

	"goldset/internal/base/parallel"
)

// Rows gives visit each row of a file in any format that [Read] takes, as a JSON
// object, whatever its fields. A list gives its items, and a table's cells are strings.
func Rows(path string, stdin io.Reader, visit func(line int, object string) error) error {
	r := &reader{options: Options{Stdin: stdin}, whole: true, anyTable: true}
	return streamObjects(r, path, func(objects []Object) ([]Object, error) { return objects, nil },
		func(objects []Object) error {
			for _, object := range objects {
				if err := visit(object.line, string(object.JSON)); err != nil {
					return err
				}
			}
			return nil
		})
}

// LastExchange reads a JSON list of chat messages, in any vendor's form. The input
// is the user's last text, and the output and the calls are what follows it.
func LastExchange(messages string) Record {
	p := part{turns: exchangesOf(readMessages(textNode(messages).opened()))}
	if len(p.turns) > 0 {
		p.keepTurn(len(p.turns) - 1)
	}
	return p.Record
}

// IsOwnExport reports whether the file at path begins as goldset's JSONL export does.
func IsOwnExport(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false // a pipe can be read only once
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const longestLine = 1 << 20
	line, _ := bufio.NewReader(io.LimitReader(file, longestLine)).ReadString('\n')
	row, err := parseOnce(line)
	return err == nil && newPlan(row.members(), nil).shape == &ownExport
}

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
	return streamObjects(&reader{options: Options{Stdin: stdin}, whole: true}, path, work, consume)
}

func streamObjects[T any](r *reader, path string, work func([]Object) (T, error), consume func(T) error) error {
	type worked struct {
		result  T
		err     error
		invalid []error
	}
	produce := func(send func(batch) error) error { return r.source(path, 0).split(path, send) }
	return parallel.Stream(produce, func(b batch) worked {
		objects, invalid := b.objects(false)
		result, err := work(objects)
		return worked{result, err, invalid}
	}, func(w worked) error {
		switch {
		case w.err != nil:
			return w.err
		case w.invalid != nil:
			return w.invalid[0]
		}
		return consume(w.result)
	})
}

// objects returns the batch's rows up to the first that is invalid, or all the valid ones.
func (b batch) objects(skipInvalid bool) (objects []Object, invalid []error) {
	var p parser
	objects = make([]Object, 0, len(b.rows))
	cells := named(b.header)
	for _, row := range b.rows {
		object := Object{file: b.name, line: row.line}
		n, err := p.tree(row, cells)
		if err == nil {
			object.JSON = n.json()
			objects = append(objects, object)
			continue
		}
		invalid = append(invalid, object.Fault(err))
		if !skipInvalid {
			break
		}
	}
	return objects, invalid
}
