package report

import "goldset/casefile"

// Format names a kind of export file. docs/export.md describes each.
type Format string

// Exported says what an export holds, what it leaves out, and what its runner will not enforce.
type Exported struct {
	Format    Format `json:"format"`
	Golden    bool   `json:"golden"`
	Commit    string `json:"commit"`
	Version   string `json:"version,omitempty"`
	Cases     int    `json:"cases"`
	Scenarios int    `json:"scenarios"`
	// Enforced and NotEnforced count the cases' assertions by whether running
	// the file checks them. The file carries both.
	Enforced    map[casefile.Kind]int `json:"enforced"`
	NotEnforced map[casefile.Kind]int `json:"not_enforced"`
	// AsksGoldset counts those of Enforced for which the runner starts the goldset program.
	AsksGoldset map[casefile.Kind]int `json:"asks_goldset,omitempty"`
	NoContract  int                   `json:"no_contract"` // candidates with no assertions, which nothing can pass
	WithHistory int                   `json:"with_history"`
	LeftOut     ExportLeftOut         `json:"left_out"`
	Caveat      string                `json:"caveat,omitempty"` // what the gate could not see
	// RevokedSince lists the cases of an older revision that have been revoked since.
	RevokedSince []string `json:"revoked_since,omitempty"`
}

// ExportLeftOut counts what an export does not hold.
type ExportLeftOut struct {
	Candidates int `json:"candidates"`
	Holdout    int `json:"holdout"`
	Scenarios  int `json:"scenarios"` // that the format cannot hold
}
