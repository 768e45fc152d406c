package logs

import (
	"bufio"
	"io"
	"os"

	"goldset/internal/traffic/rows"
	"goldset/internal/traffic/tree"
	"goldset/report"
)

// Rows gives visit each row of a file in any format that [Read] takes, whatever its fields.
// A list gives its items, and a table's cells are strings. A row lasts until visit returns.
func Rows(path string, stdin io.Reader, visit func(line int, row *tree.Node) error) error {
	reader := rows.Reader{Stdin: stdin, Layout: anyLayout{&settings{}}}
	var parser tree.Parser
	return reader.Split(path, func(b rows.Batch) error {
		for row, object := range b.Objects(&parser) {
			if row.Err != nil {
				return &report.LogError{File: b.File, Line: row.Line, Err: row.Err}
			}
			if err := visit(row.Line, object); err != nil {
				return err
			}
		}
		return nil
	})
}

// anyLayout finds a header as in a log, but takes a table that has none, and opens no wrapper.
type anyLayout struct{ *settings }

func (anyLayout) NoHeader([]*tree.Node) error { return nil }
func (anyLayout) IsWrapper([]*tree.Node) bool { return false }

// LastExchange reads a list of chat messages, in any vendor's form. The input
// is the user's last text, and the output and the calls are what follows it.
func LastExchange(messages *tree.Node) Record {
	var p part
	p.keepLastTurn(exchangesOf(readMessages(messages)))
	return p.Record
}

// IsOwnExport reports whether the file at path begins as goldset's JSONL export does.
func IsOwnExport(path string) bool {
	if _, size := rows.Stat(path); size == 0 {
		return false // a pipe can be read only once
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const longestLine = 1 << 20
	line, _ := bufio.NewReader(io.LimitReader(file, longestLine)).ReadString('\n')
	row, err := tree.Parse(line)
	return err == nil && newPlan(row.Members(), nil).shape == &ownExport
}
