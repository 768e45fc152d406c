package rows

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"goldset/report"
)

// maxWorkbook bounds what a workbook unpacks to. It is held in memory, since a temporary file would put PII on disk.
const maxWorkbook = 256 << 20

var errWorkbook = errors.New("this is a zip archive, or a damaged workbook; unpack it, or save it as CSV")

// splitWorkbook sends the rows of each visible sheet of an .xlsx file that has a header.
func splitWorkbook(out *batcher, r io.Reader) error {
	// Raw values keep what a cell's format would round or cut: a cost's digits, a time's seconds.
	book, err := excelize.OpenReader(io.LimitReader(r, maxWorkbook),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: maxWorkbook, UnzipXMLSizeLimit: maxWorkbook})
	if err != nil && strings.Contains(err.Error(), "unzip size exceeds") {
		return out.fail(fmt.Errorf("%w of %d MiB for an unpacked workbook; save it as CSV",
			report.ErrLogLimit, maxWorkbook>>20))
	}
	if err != nil || book.SheetCount == 0 {
		return out.fail(errWorkbook)
	}
	defer func() { _ = book.Close() }() // it has no temporary file to remove
	var noHeader error
	read := false
	for i, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		sheet := *out
		if i > 0 {
			sheet.File = fmt.Sprintf("%s, sheet %d", out.File, i+1)
		}
		err := splitSheet(&sheet, book, name)
		if errors.Is(err, report.ErrNoInput) && sheet.header == nil { // notes, or a summary
			noHeader = cmp.Or(noHeader, err)
		} else if err != nil {
			return err
		}
		read = read || sheet.header != nil
	}
	if read {
		return nil
	}
	return noHeader
}

func splitSheet(out *batcher, book *excelize.File, name string) error {
	const batchRows = 512
	table, err := book.GetRows(name)
	if err != nil {
		return out.fail(errWorkbook)
	}
	header, err := out.findHeader(func(yield func(candidate) bool) {
		for i, cells := range table {
			if !yield(candidate{cells: cells, line: i + 1}) {
				return
			}
		}
	})
	if err != nil || header.cells == nil {
		return err
	}
	if out.layout != nil {
		writeDates(book, table[header.line:], out.layout.TimeColumns(named(header.cells)))
	}
	for i := header.line; i < len(table); i++ {
		if out.isData(table[i]) {
			out.Rows = append(out.Rows, Row{Line: i + 1, cells: table[i]})
		}
		if len(out.Rows) == batchRows {
			if err := out.flush(); err != nil {
				return err
			}
		}
	}
	return out.flush()
}

// writeDates puts ISO 8601 in place of the day numbers by which a spreadsheet keeps dates.
func writeDates(book *excelize.File, table [][]string, columns []int) {
	const year1954, year2173 = 20_000, 100_000
	properties, _ := book.GetWorkbookProps()
	since1904 := properties.Date1904 != nil && *properties.Date1904
	for _, cells := range table {
		for _, column := range columns {
			if column >= len(cells) {
				continue
			}
			day, err := strconv.ParseFloat(cells[column], 64)
			if err == nil && year1954 <= day && day <= year2173 {
				at, _ := excelize.ExcelDateToTime(day, since1904) // it refuses only a negative day
				cells[column] = at.Format(time.RFC3339Nano)
			}
		}
	}
}
