// Package property runs property tests the same way each time.
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Flags are parsed later, so -rapid.seed still chooses another run.
func init() { _ = flag.Set("rapid.seed", "1") }

// Check is [rapid.Check] with a fixed seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
