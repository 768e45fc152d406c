package web

import (
	"fmt"
	"net/http"
	"strings"
	"sync"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/placeholder"
)

// terms are the tables that the page shares with the rest of goldset, so that it keeps no copy.
type terms struct {
	Kinds       []casefile.Spec `json:"kinds"`
	Placeholder string          `json:"placeholder"` // a pattern
	Unsafe      string          `json:"unsafe"`      // a pattern for the characters that are spelled out
}

var allTerms = sync.OnceValue(func() terms {
	var unsafe strings.Builder
	for r := range rune(0x10000) {
		if display.Unsafe(r) {
			fmt.Fprintf(&unsafe, `\u%04x`, r)
		}
	}
	t := terms{Placeholder: placeholder.Pattern, Unsafe: "[" + unsafe.String() + "]"}
	for _, kind := range casefile.Kinds {
		t.Kinds = append(t.Kinds, kind.Spec())
	}
	return t
})

func getTerms(*http.Request) (any, error) { return allTerms(), nil }
