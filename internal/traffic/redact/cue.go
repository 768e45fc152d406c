package redact

// cue is what a word or phrase says of the value near it.
type cue uint8

const (
	cueKeep cue = iota + 1 // an order number, a version: not personal
	cuePhone
	cueCard
	cueIBAN
	cueAccount
	cueNationalID
	cuePassport
	cueLicence
	cueTax
	cueIP
	cueEmail
	cuePassword
	cuePass // may be a password, a ticket or a verb
	cueLogin
	cuePIN
	cueSecret
	cueKey // may be a secret, or any other key
	cueBirth
	cueAddress
	cueStreet
	cuePostcode
	cueName // of a person or of a thing
	cuePersonName
	cueUser
	cueUserID // of a user: as a rule a number that says nothing, but it may hold a name
	cuePlate
	cueCoordinates
	cueMAC
	cuePerson // a JSON key such as "customer"
)

// cueTable gives each cue's section of the word lists, and the kind of value that it announces.
var cueTable = [...]struct {
	section string
	kind    Kind
}{
	cueKeep: {"keep", ""}, cueLogin: {"login", ""}, cuePhone: {"phone", Phone}, cueCard: {"card", Card},
	cueIBAN: {"iban", IBAN}, cueAccount: {"account", Account}, cueNationalID: {"national-id", NationalID},
	cuePassport: {"passport", Passport}, cueLicence: {"licence", Licence}, cueTax: {"tax", TaxID},
	cueIP: {"ip", IP}, cueEmail: {"email", Email}, cuePassword: {"password", Password}, cuePass: {"pass", Password},
	cuePIN: {"pin", Password}, cueSecret: {"secret", Secret}, cueKey: {"key", Secret}, cueBirth: {"birth", BirthDate},
	cueAddress: {"address", Address}, cueStreet: {"street-label", Address}, cuePostcode: {"postcode", Address},
	cueName: {"name", Name}, cuePersonName: {"person-name", Name}, cuePerson: {"", Name},
	cueUser: {"user", User}, cueUserID: {"user-id", User}, cuePlate: {"plate", Plate},
	cueCoordinates: {"coordinates", Coordinates}, cueMAC: {"mac", MAC},
}

func (c cue) kind() Kind { return cueTable[c].kind }

// document reports whether the cue names a number that may take any form.
func (c cue) document() bool { return c >= cueIBAN && c <= cueTax }

// cueSet has a bit for each cue.
type cueSet uint32

func cues(all ...cue) (set cueSet) {
	for _, c := range all {
		set |= 1 << c
	}
	return set
}

func (set cueSet) has(c cue) bool { return set&(1<<(c%32)) != 0 }

// personal reports whether the cue names a personal number of any kind.
func (c cue) personal() bool { return c >= cuePhone && c <= cueTax }

func cueNames() map[string]cue {
	names := map[string]cue{}
	for c, row := range cueTable {
		names[row.section] = cue(c)
	}
	return names
}
