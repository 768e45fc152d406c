package standin

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"goldset/internal/traffic/redact"
)

var (
	givenNames  = strings.Fields("Jane John Mary Richard Erika Fred Paula Victor Nora Oscar Tessa Hugo")
	familyNames = strings.Fields("Doe Roe Bloggs Poe Mustermann Nurk Loe Moe Soe Voe Stiles Noakes")
	towns       = strings.Fields("Anytown Exampleton Sampleville Testford Mockbury Demoport")
	areaCodes   = strings.Fields("202 212 312 415 617 206 303 404 512 702")

	// Payment processors publish these for tests, and no bank issues them.
	testCards = strings.Fields("4242424242424242 5555555555554444 4111111111111111 5105105105105100 " +
		"4012888888881881 378282246310005 6011111111111117 4000056655665556")
)

// reserved returns the nth built-in stand-in of a kind. Where a standard sets values
// aside for examples, it is one of those. Different numbers give different values.
func reserved(kind redact.Kind, n int, part namePart) string {
	i := max(n, 1) - 1
	switch kind {
	case redact.Name:
		return name(i, part)
	case redact.Email: // RFC 2606
		return userName(i, ".") + "@example.com"
	case redact.User:
		return fmt.Sprintf("%s_%d", userName(i%len(givenNames), "_"), 1001+i)
	case redact.Phone: // 555-0100 to 555-0199 are for fiction
		return fmt.Sprintf("%s-555-01%02d", areaCodes[i/100%len(areaCodes)], n%100)
	case redact.Card:
		return card(i)
	case redact.IBAN:
		return iban(i)
	case redact.IP: // RFC 5737, and RFC 3849
		if n < 255 {
			return fmt.Sprintf("192.0.2.%d", n)
		}
		return fmt.Sprintf("2001:db8::%x:%x", n>>16, n&0xffff)
	case redact.MAC: // RFC 7042
		return fmt.Sprintf("00:00:5e:00:53:%02x", n%256)
	case redact.NationalID: // no social security number starts with 9
		return fmt.Sprintf("987-65-%04d", (4320+i)%10000)
	case redact.TaxID: // no employer's number starts with 00
		return fmt.Sprintf("00-%07d", 1234567+i)
	case redact.Address:
		return fmt.Sprintf("%d Example Street", 101+i)
	case redact.Place:
		return numbered(towns, i)
	case redact.BirthDate:
		return time.Date(1990, time.January, 15+n*37, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	case redact.Coordinates: // in the open sea
		return fmt.Sprintf("0.%04d", 1000+n)
	case redact.Password:
		return fmt.Sprintf("Example-Pass-%d", 1000+n)
	case redact.Secret:
		return fmt.Sprintf("example-token-%012d", n)
	case redact.Account:
		return fmt.Sprintf("000%09d", 123456788+n)
	case redact.ID:
		return strconv.Itoa(900012340 + n)
	case redact.Passport:
		return fmt.Sprintf("X%08d", 1234560+n)
	case redact.Licence:
		return fmt.Sprintf("D%07d", 123450+n)
	case redact.Plate:
		return fmt.Sprintf("TST-%04d", 1000+n)
	case redact.Masked:
		return fmt.Sprintf("Sample%d", n)
	}
	// Only the team knows what its own pattern looks like.
	return fmt.Sprintf("TEST-%s-%d", kind, n)
}

// numbered returns the ith of some words, with a number once they run out.
func numbered(words []string, i int) string {
	if i < len(words) {
		return words[i]
	}
	return words[i%len(words)] + strconv.Itoa(1+i/len(words))
}

// lettered is numbered for names, which hold no digits: Doe, then Doe-B.
func lettered(words []string, i int) string {
	word := words[i%len(words)]
	for round := i / len(words); round > 0; round /= 26 {
		word += "-" + string(rune('A'+round%26))
	}
	return word
}

func name(i int, part namePart) string {
	switch part {
	case givenName:
		return lettered(givenNames, i)
	case familyName:
		return lettered(familyNames, i)
	}
	return givenNames[i%len(givenNames)] + " " + lettered(familyNames, i)
}

func userName(i int, separator string) string {
	return strings.ToLower(givenNames[i%len(givenNames)] + separator + numbered(familyNames, i))
}

// card goes on, when the published numbers run out, in the range of a processor's test cards.
func card(i int) string {
	if i < len(testCards) {
		return testCards[i]
	}
	for digit := 0; ; digit++ {
		if number := fmt.Sprintf("40000000%07d%d", i, digit); redact.Luhn(number) {
			return number
		}
	}
}

// iban counts on from the standard's own example, GB82 WEST 1234 5698 7654 32, whose bank does not exist.
func iban(i int) string {
	const bankAsDigits, countryAsDigits = "32142829", "1611"
	account := strconv.Itoa(12345698765432 + i)
	rest := 0
	for _, c := range bankAsDigits + account + countryAsDigits + "00" {
		rest = (rest*10 + int(c-'0')) % 97
	}
	return fmt.Sprintf("GB%02dWEST%s", 98-rest, account)
}
