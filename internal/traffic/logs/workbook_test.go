package logs

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"testing"

	"goldset/report"
)

// The workbook was written by openpyxl. It has a sheet of notes, a title, real and typed dates, and a total.
func TestAWorkbookIsReadAsItsCleanTable(t *testing.T) {
	want, _, _ := read("date,input,output,rating,escalated,cost\n"+
		"2026-03-14 09:30:15,Renew my loan,007,5,no,0.00125\n"+
		"2026-03-02,\"Zoë\nsaid so\",,1,yes,\n"+
		"2026-03-14,Any fines?,None.,4,no,0.5\n", Options{})
	entries, summary, err := readPaths(Options{}, "testdata/desk.xlsx")
	if err != nil || brief(entries) != brief(want) || !slices.Equal(summary.Files[0].Unused, []string{"Channel"}) {
		t.Errorf("%v, %+v\n%s", err, summary, brief(entries))
	}
}

func TestADamagedWorkbookIsRefusedOrReadWhole(t *testing.T) {
	sound := must(os.ReadFile("testdata/desk.xlsx"))
	for at := 4; at < len(sound); at += 97 {
		damaged := bytes.Clone(sound)
		damaged[at] ^= 0x55
		for _, data := range [][]byte{damaged, sound[:at]} {
			entries, _, err := read(string(data), Options{})
			if !errors.Is(err, report.ErrInvalidLog) && len(entries) != 3 {
				t.Errorf("damage at %d gave %d entries, %v", at, len(entries), err)
			}
		}
	}
}
