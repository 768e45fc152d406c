package casefile

import (
	"fmt"
	"regexp"

	"goldset/internal/base/yamlfile"
)

// maxIDLength keeps an id usable as a file name everywhere.
const maxIDLength = 100

var idPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

// CheckID reports why id cannot name a case or a scenario. An id is a file
// name, and a word in receipts and commands.
func CheckID(id string) error {
	if len(id) > maxIDLength || !idPattern.MatchString(id) {
		return fmt.Errorf("an id is 1 to %d letters, digits, dots, dashes or underscores, "+
			"and starts with a letter or a digit", maxIDLength)
	}
	return nil
}

// ParseID returns id, and what [CheckID] says of it.
func ParseID(id string) (string, error) { return id, CheckID(id) }

// ParseTier checks the name of a trust tier.
func ParseTier(name string) (Tier, error) {
	if tier := Tier(name); tier == Unconfirmed || tier.Confirmed() {
		return tier, nil
	}
	return "", fmt.Errorf("unknown trust_tier %q; want %s, %s or %s", name, Unconfirmed, HumanConfirmed, OracleConfirmed)
}

// ParseRole checks the name of a role; "" is no role.
func ParseRole(name string) (Role, error) {
	switch role := Role(name); role {
	case "", Dev, Regression, Holdout:
		return role, nil
	}
	return "", fmt.Errorf("unknown role %q; want %s, %s or %s", name, Dev, Regression, Holdout)
}

// SetTier changes the trust_tier line of a case or scenario file.
func SetTier(path string, data []byte, tier Tier) ([]byte, error) {
	return yamlfile.Set(path, data, "trust_tier", string(tier), "assertions")
}

// SetRole changes, adds or removes the set_role line of a case or scenario file.
func SetRole(path string, data []byte, role Role) ([]byte, error) {
	return yamlfile.Set(path, data, "set_role", string(role), "id")
}
