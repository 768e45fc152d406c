package redact

// Kind is what a finding is. It is the word in the finding's placeholder, as in
// [EMAIL_1]. A team's own pattern has the kind of its name, in upper case.
type Kind string

// The built-in kinds.
const (
	Email      Kind = "EMAIL"
	Phone      Kind = "PHONE"
	Card       Kind = "CARD"
	IBAN       Kind = "IBAN"
	Account    Kind = "ACCOUNT"
	NationalID Kind = "NATIONAL_ID"
	Passport   Kind = "PASSPORT"
	Licence    Kind = "LICENCE"
	TaxID      Kind = "TAX_ID"
	ID         Kind = "ID" // a personal number of no known kind
	IP         Kind = "IP"
	Secret     Kind = "SECRET"
	Password   Kind = "PASSWORD"
	Name       Kind = "NAME"
	Address    Kind = "ADDRESS"
	Place      Kind = "PLACE"
	BirthDate  Kind = "BIRTH_DATE"
	Masked     Kind = "MASKED" // a value that a reviewer pointed out
)

// Hard reports whether the kind is an identifier or a secret, which is seldom
// found in error. Names, addresses, places, birth dates and numbers of no known
// kind are softer guesses.
func (k Kind) Hard() bool {
	return k != Name && k != Address && k != Place && k != BirthDate && k != ID
}

// Finding is a stretch of text to hide. Start and End are byte offsets.
type Finding struct {
	Kind       Kind
	Start, End int
}
