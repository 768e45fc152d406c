package logs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// maxWorkbook bounds what a workbook unpacks to. All of it is held in memory, since a
// temporary file would put PII on disk.
const maxWorkbook = 256 << 20

var (
	errWorkbook      = errors.New("this is a zip archive, or a damaged workbook; unpack it, or save it as CSV")
	errWorkbookLimit = fmt.Errorf("%w of %d MiB for an unpacked workbook; save it as CSV", ErrLimit, maxWorkbook>>20)
)

// splitWorkbook sends the rows of each visible sheet of an .xlsx file that has a known header.
func splitWorkbook(w *window, r io.Reader) error {
	// Raw values keep what a cell's format would round or cut: a cost's digits, a time's seconds.
	book, err := excelize.OpenReader(io.LimitReader(r, maxWorkbook),
		excelize.Options{RawCellValue: true, UnzipSizeLimit: maxWorkbook, UnzipXMLSizeLimit: maxWorkbook})
	if err != nil && strings.Contains(err.Error(), "unzip size exceeds") {
		return w.fail(errWorkbookLimit)
	}
	if err != nil || book.SheetCount == 0 {
		return w.fail(errWorkbook)
	}
	defer func() { _ = book.Close() }() // it has no temporary file to remove
	var noHeader error
	read := false
	for i, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		src := *w.source
		if i > 0 {
			src.name = fmt.Sprintf("%s, sheet %d", src.name, i+1)
		}
		sheet := newWindow(&src, w.send)
		err := splitSheet(sheet, book, name)
		if errors.Is(err, ErrNoInput) && sheet.header == nil { // notes, or a summary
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

func splitSheet(w *window, book *excelize.File, name string) error {
	rows, err := book.GetRows(name)
	if err != nil {
		return w.fail(errWorkbook)
	}
	search := headerSearch{mapping: w.mapping, above: map[byte]int{}}
	for i := 0; i < min(len(rows), headerRows) && !search.done(); i++ {
		search.consider(candidate{cells: rows[i], line: i + 1})
	}
	header, err := search.header(w.source)
	if err != nil || header.cells == nil {
		return err
	}
	w.header = header.cells
	properties, _ := book.GetWorkbookProps()
	since1904 := properties.Date1904 != nil && *properties.Date1904
	times := newPlan(named(w.header), w.mapping).routes[fieldTime]
	for i := header.line; i < len(rows); i++ {
		cells := rows[i]
		for _, column := range times {
			if column.member >= 0 && column.member < len(cells) {
				cells[column.member] = fromSerialDay(cells[column.member], since1904)
			}
		}
		if filled(cells) && !repeatsHeader(cells, w.header) {
			w.rows = append(w.rows, row{line: i + 1, cells: cells})
		}
		const batchRows = 512
		if len(w.rows) == batchRows {
			if err := w.flush(); err != nil {
				return err
			}
		}
	}
	return w.flush()
}

// fromSerialDay returns ISO 8601 for a date as a spreadsheet keeps it. Anything else comes back as it is.
func fromSerialDay(cell string, since1904 bool) string {
	const year1954, year2173 = 20_000, 100_000
	day, err := strconv.ParseFloat(cell, 64)
	if err != nil || day < year1954 || day > year2173 {
		return cell
	}
	at, err := excelize.ExcelDateToTime(day, since1904)
	if err != nil {
		return cell
	}
	return at.Format(time.RFC3339Nano)
}
