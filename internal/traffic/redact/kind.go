package redact

import (
	"errors"
	"slices"
	"strings"

	"goldset/internal/base/placeholder"
)

// Kind is what a finding is. It is the word in the finding's placeholder, as in
// [EMAIL_1]. A team's own pattern has the kind of its name, in upper case.
type Kind string

// The built-in kinds.
const (
	Email       Kind = "EMAIL"
	Phone       Kind = "PHONE"
	Card        Kind = "CARD"
	IBAN        Kind = "IBAN"
	Account     Kind = "ACCOUNT"
	NationalID  Kind = "NATIONAL_ID"
	Passport    Kind = "PASSPORT"
	Licence     Kind = "LICENCE"
	TaxID       Kind = "TAX_ID"
	ID          Kind = "ID" // a personal number of no known kind
	IP          Kind = "IP"
	Secret      Kind = "SECRET"
	Password    Kind = "PASSWORD"
	Name        Kind = "NAME"
	Address     Kind = "ADDRESS"
	Place       Kind = "PLACE"
	BirthDate   Kind = "BIRTH_DATE"
	User        Kind = "USER" // a user name or a handle
	Plate       Kind = "PLATE"
	Coordinates Kind = "COORDINATES"
	MAC         Kind = "MAC"
	Masked      Kind = "MASKED" // a value that a reviewer pointed out
)

// Kinds lists the built-in kinds.
var Kinds = []Kind{
	Email, Phone, Card, IBAN, Account, NationalID, Passport, Licence, TaxID, ID, IP, Secret, Password,
	Name, Address, Place, BirthDate, User, Plate, Coordinates, MAC, Masked,
}

// KindNamed returns the kind that a name in a config stands for: "customer id" is CUSTOMER_ID.
func KindNamed(name string) (Kind, error) {
	kind := strings.NewReplacer(" ", "_", "-", "_", ".", "_").Replace(strings.ToUpper(strings.TrimSpace(name)))
	if read, _ := placeholder.At(placeholder.Format(kind, 1)); read != kind || kind == "" {
		return "", errors.New("its name goes into placeholders, so it must start with an ASCII letter, " +
			"and hold only such letters, underscores and at most four digits")
	}
	return Kind(kind), nil
}

// Hard reports whether the kind is an identifier or a secret, which is seldom
// found in error. The other kinds are guesses, or may be what an assertion is about.
func (k Kind) Hard() bool {
	return !slices.Contains([]Kind{Name, Address, Place, BirthDate, ID, User, Plate, Coordinates}, k)
}

// Words returns the kind as a message names it, such as "birth date".
func (k Kind) Words() string { return strings.ToLower(strings.ReplaceAll(string(k), "_", " ")) }

// Finding is a stretch of text to hide. Start and End are byte offsets.
type Finding struct {
	Kind       Kind
	Start, End int
}
