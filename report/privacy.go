package report

// Redacted says what was redacted again, among all that stays out of git.
type Redacted struct {
	Records    int               `json:"records"`           // cached records that changed
	Candidates int               `json:"candidates"`        // inbox candidates that changed
	Renamed    map[string]string `json:"renamed,omitempty"` // their new ids, by their old ones
	Rejections int               `json:"rejections"`        // new files in rejected/, to be committed
}

// Masked says what masking changed.
type Masked struct {
	IDs         []string `json:"ids"`                   // of the cases and scenarios that changed
	Unconfirmed []string `json:"unconfirmed,omitempty"` // of those, the ones that must be confirmed again
	Redacted
}

// Allowed says what allowing a value changed.
type Allowed struct {
	Config   string `json:"config,omitempty"` // the file that now lists the value
	Unmasked bool   `json:"unmasked"`         // it had been masked or forgotten, so no file lists it
	Redacted
}

// Forgotten says what was erased with a customer.
type Forgotten struct {
	Records    int      `json:"records"`
	Candidates int      `json:"candidates"`
	Cases      []string `json:"cases"`            // the ids of the cases and scenarios
	Commit     string   `json:"commit,omitempty"` // that revoked and removed them
}
