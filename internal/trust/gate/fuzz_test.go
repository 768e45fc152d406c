package gate_test

import (
	"bytes"
	"testing"

	"goldset/internal/trust/gate"
)

// FuzzSignedRecords checks that no edit of a signed record is accepted as another record.
func FuzzSignedRecords(f *testing.F) {
	m := startTeam(f)
	m.confirm("a", "b")
	m.must(m.set().AssignRoles(true))
	receipt := m.Read(m.Git("ls-files", ".goldset/receipts"))
	policy, lock := m.Read(".goldset/policy/0001"), m.Read(".goldset/holdout.lock")
	for _, seed := range []string{receipt, policy, lock} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := gate.ParseReceipt("r", data)
		if err == nil && (len(r.Entries) != 2 || r.Entries[0].ID != "a" || r.Get("by") != "alice") {
			t.Errorf("accepted %q", data)
		}
		if p, err := gate.ParsePolicy("p", data); err == nil && (p.Number != 1 || len(p.Reviewers) != 1) {
			t.Errorf("accepted %q", data)
		}
		for line := range bytes.Lines(data) {
			if e, _ := gate.ParseEvent(string(line)); e != nil && (e.Kind != gate.EventLock || e.Round != 1) {
				t.Errorf("accepted %q", line)
			}
		}
	})
}
