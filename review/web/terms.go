package web

import (
	"fmt"
	"net/http"
	"strings"

	"goldset/casefile"
	"goldset/internal/base/display"
	"goldset/internal/base/placeholder"
)

// getTerms gives the page the tables that it shares with the rest of goldset, so that it keeps no copy.
func getTerms(*http.Request) (any, error) {
	var kinds []casefile.Spec
	for _, kind := range casefile.Kinds {
		kinds = append(kinds, kind.Spec())
	}
	var unsafe strings.Builder
	for r := range rune(0x10000) {
		if display.Unsafe(r) {
			fmt.Fprintf(&unsafe, `\u%04x`, r)
		}
	}
	return object{"kinds": kinds, "placeholder": placeholder.Pattern, "unsafe": "[" + unsafe.String() + "]"}, nil
}
