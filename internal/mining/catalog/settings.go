package catalog

import "fmt"

// The ways to find clusters.
const (
	Leiden  = "leiden"
	HDBSCAN = "hdbscan"
)

const minGranularity, maxGranularity = 0.1, 10

// Settings are a person's choices for clustering.
type Settings struct {
	Granularity float64
	Method      string
}

// Defaults let the traffic decide.
var Defaults = Settings{Granularity: 1, Method: Leiden}

// Check reports a method or a granularity that there is not.
func (s Settings) Check() error {
	if s.Method != Leiden && s.Method != HDBSCAN {
		return fmt.Errorf("the method is %s or %s, not %q", Leiden, HDBSCAN, s.Method)
	}
	if !(s.Granularity >= minGranularity && s.Granularity <= maxGranularity) {
		return fmt.Errorf("the granularity is from %v to %v, not %v", minGranularity, maxGranularity, s.Granularity)
	}
	return nil
}
