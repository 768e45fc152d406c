package casefile

import (
	"fmt"
	"strings"

	"goldset/internal/base/yamlfile"
)

// maxIDLength keeps an id usable as a file name everywhere.
const maxIDLength = 100

// CheckID reports why id cannot name a case or a scenario. An id is a file
// name, and a word in receipts and commands.
func CheckID(id string) error {
	valid := id != "" && len(id) <= maxIDLength && !strings.ContainsAny(id[:1], "-._")
	for _, c := range []byte(id) {
		valid = valid && (c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '-' || c == '_' || c == '.')
	}
	if !valid {
		return fmt.Errorf("an id is 1 to %d letters, digits, dots, dashes or underscores, and starts with a letter or a digit", maxIDLength)
	}
	return nil
}

// ReadID reads and checks the value of an id key.
func ReadID(doc *yamlfile.Doc, n *yamlfile.Node) string {
	id := doc.String(n)
	if err := CheckID(id); err != nil {
		doc.Fail(n, "%v", err)
	}
	return id
}

// ReadTier reads the value of a trust_tier key.
func ReadTier(doc *yamlfile.Doc, n *yamlfile.Node) Tier {
	tier := Tier(doc.String(n))
	if tier != Unconfirmed && !tier.Confirmed() {
		doc.Fail(n, "unknown trust_tier %q; want %s, %s or %s", tier, Unconfirmed, HumanConfirmed, OracleConfirmed)
	}
	return tier
}

// ParseRole checks the name of a role; "" is no role.
func ParseRole(name string) (Role, error) {
	switch role := Role(name); role {
	case "", Dev, Regression, Holdout:
		return role, nil
	}
	return "", fmt.Errorf("unknown role %q; want %s, %s or %s", name, Dev, Regression, Holdout)
}

// ReadRole reads the value of a set_role key.
func ReadRole(doc *yamlfile.Doc, n *yamlfile.Node) Role {
	role, err := ParseRole(doc.String(n))
	if err != nil {
		doc.Fail(n, "%v", err)
	}
	return role
}

// SetTier changes the trust_tier line of a case or scenario file.
func SetTier(path string, data []byte, tier Tier) ([]byte, error) {
	return yamlfile.Set(path, data, "trust_tier", string(tier), "assertions")
}

// SetRole changes, adds or removes the set_role line of a case or scenario file.
func SetRole(path string, data []byte, role Role) ([]byte, error) {
	return yamlfile.Set(path, data, "set_role", string(role), "trust_tier", "assertions")
}
