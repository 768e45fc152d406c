package report

// What coverage is measured against.
const (
	BasisTraffic  = "traffic"  // the intents that were observed
	BasisTaxonomy = "taxonomy" // a team's own list
)

// What drift is judged against.
const (
	BasisRecords   = "records"   // the ingested traffic
	BasisCommitted = "committed" // cases and keywords alone, as in a new clone
)

// Coverage says which intents and tools have a golden case.
type Coverage struct {
	Basis    string           `json:"basis"` // [BasisTraffic] or [BasisTaxonomy]
	Total    int              `json:"total"` // intents
	Covered  int              `json:"covered"`
	Coverage float64          `json:"coverage"`         // the share of the intents that have a golden case
	Weighted float64          `json:"traffic_coverage"` // the share of their traffic that goes to those
	Golden   int              `json:"golden"`
	Intents  []IntentCoverage `json:"intents"` // busiest first
	Gaps     []string         `json:"gaps"`    // the intents with no golden case, busiest first
	// Unplaced counts the golden cases that belong to none of the intents.
	Unplaced int `json:"unplaced"`

	// IntentOf has, by id, the intent that each golden case was counted in.
	IntentOf map[string]string `json:"-"`

	// Tools is how many tools the traffic or the cases call.
	Tools int `json:"tools"`
	// ToolGaps are those that no golden case exercises, the most called first.
	ToolGaps []string `json:"tool_gaps"`

	// NoTraffic lists the intents of a taxonomy that no traffic has.
	NoTraffic []string `json:"no_traffic,omitzero"`
	// Unlisted are the observed intents that are mostly outside a taxonomy.
	Unlisted []string `json:"unlisted,omitzero"`
}

// IntentCoverage is the coverage of one intent.
type IntentCoverage struct {
	Name       string  `json:"name"`
	Share      float64 `json:"share"` // of the traffic
	Golden     int     `json:"golden"`
	Candidates int     `json:"candidates"` // cases that are not golden yet
}

// Drift is the new traffic that a set does not represent.
type Drift struct {
	Basis    string      `json:"basis"` // [BasisRecords] or [BasisCommitted]
	Total    int         `json:"total"` // records
	Novel    int         `json:"novel"`
	Share    float64     `json:"share"` // of the exchanges other than pleasantries, that are novel
	NovelIDs []string    `json:"novel_ids"`
	Intents  []NewIntent `json:"intents"` // busiest first
	Shifts   []Shift     `json:"shifts"`  // largest first
}

// Scattered names the novel requests that form no group. It is the last [NewIntent].
const Scattered = "scattered"

// NewIntent is a group of requests that the set does not represent.
type NewIntent struct {
	Name     string   `json:"name"`
	Keywords []string `json:"keywords"`
	Count    int      `json:"count"` // exchanges
	Share    float64  `json:"share"`
	Examples []string `json:"examples"` // the most typical first
}

// Shift is a known intent whose share of the traffic has changed.
type Shift struct {
	Name   string  `json:"name"`
	Before float64 `json:"before"`
	After  float64 `json:"after"` // of the new traffic that is not novel
}
