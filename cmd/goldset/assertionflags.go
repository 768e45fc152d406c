package main

import (
	"strings"

	"github.com/spf13/cobra"

	"goldset/casefile"
)

// assertionFlags gives a command one repeatable flag for each kind of
// assertion, and collects them in the order in which they were typed.
func assertionFlags(cmd *cobra.Command, assertions *[]casefile.Assertion) {
	for _, kind := range casefile.Kinds {
		define := cmd.Flags().Func
		if kind.Spec().Example == "true" { // it needs no value
			define = cmd.Flags().BoolFunc
		}
		name := strings.ReplaceAll(string(kind), "_", "-")
		if name == "json" { // --json chooses the form of the result
			name = "json-holds"
		}
		define(name, kind.Spec().Help, func(value string) error {
			a, err := casefile.NewAssertion(kind, value)
			*assertions = append(*assertions, a)
			return err
		})
	}
}
