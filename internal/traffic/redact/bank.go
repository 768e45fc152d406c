package redact

import "strings"

// The fewest digits of any card, and of a large scheme's.
const (
	shortestCard  = 12
	shortestBrand = 14
)

// card reads a payment card's number that starts with t.
func (s *scanner) card(t token) bool {
	if !t.numeric() || t.size() < shortestCard && !isDigit(s.at(s.skip(t.end, " -./"))) {
		return false
	}
	whole := s.run(t.start)
	if whole.plus || s.followsNumber(t.start, ".") { // the fraction of a decimal
		return false
	}
	otherNumber := s.near() == cueKeep || s.near().document()
	for r := whole; r.size >= shortestCard; r.shorten() {
		d := r.digits()
		// After "order", or as a JSON value, one number in ten passes Luhn by chance.
		plausible := r.size >= 13 && d[0] >= '2' && d[0] <= '6' && !timestamp(d) && !s.data && !otherNumber
		if r.groupedAsCard() && (majorBrand(d) || plausible && !r.figure()) && luhn(d) {
			return s.add(Card, t.start, r.end())
		}
	}
	// A mistyped card gives away as much as a right one.
	for r := whole; r.size >= 15 && !otherNumber; r.shorten() {
		usual := r.grouped(4, 4, 4, 4) || r.grouped(4, 6, 5)
		long := r.grouped(4, 4, 4, 4, 3) || r.grouped(4, 4, 4, 4, 2)
		if (usual || long || majorBrand(r.digits()) && s.paymentAfter(r.end())) && !r.figure() {
			return s.add(Card, t.start, r.end())
		}
	}
	return false
}

// groupedAsCard reports whether anyone would write a card's number in these groups.
func (r *run) groupedAsCard() bool {
	decimal := r.groups == 2 && r.seps[1] == '.'
	usual := r.groups == 1 || r.sizes[0] == 4 || r.all(0, 3, 8) || r.all(0, 1, 1)
	return r.size <= 19 && usual && !decimal && !r.amazonOrder()
}

// paymentAfter reports whether the next few words speak of a card, its code or its expiry.
func (s *scanner) paymentAfter(pos int) bool {
	for t, n := s.from(pos), 0; t.ok() && n < nearWords; t, n = s.after(t), n+1 {
		if t.cue() == cueCard || t.cue() == cuePIN || hasPrefixFold(s.str(t), "exp") {
			return true
		}
	}
	return false
}

// cardInWord finds a card's number that a missing space has joined to a word.
func (s *scanner) cardInWord(t token) bool {
	if t.numeric() || t.size() <= shortestBrand {
		return false
	}
	start := t.start + strings.IndexAny(s.str(t), "0123456789")
	size := s.digitsAt(start)
	d := []byte(s.text[start : start+size])
	return s.addIf(count(s.str(t)).digits == size && majorBrand(d) && luhn(d), Card, start, start+size)
}

// brands are the prefixes and lengths of the large card schemes.
var brands = []struct {
	from, to string
	lengths  []byte
}{
	{"4", "4", []byte{16, 19}},       // Visa
	{"51", "55", []byte{16}},         // Mastercard
	{"2221", "2720", []byte{16}},     // Mastercard
	{"2200", "2204", []byte{16}},     // Mir
	{"34", "34", []byte{15}},         // American Express
	{"37", "37", []byte{15}},         // American Express
	{"300", "305", []byte{14}},       // Diners Club
	{"36", "36", []byte{14}},         // Diners Club
	{"3528", "3589", []byte{16}},     // JCB
	{"60", "65", []byte{16, 19}},     // Discover, RuPay, UnionPay
	{"6759", "6763", []byte{16, 19}}, // Maestro
}

func majorBrand(d []byte) bool {
	for _, b := range brands {
		for _, length := range b.lengths {
			if len(d) == int(length) && string(d[:len(b.from)]) >= b.from && string(d[:len(b.to)]) <= b.to {
				return true
			}
		}
	}
	return false
}

// Luhn reports whether digits end in a card's check digit.
func Luhn(digits string) bool { return luhn([]byte(digits)) }

func luhn(d []byte) bool {
	sum := 0
	for i, c := range d {
		n := int(c - '0')
		if (len(d)-i)%2 == 0 {
			n = n*2%10 + n/5
		}
		sum += n
	}
	return sum%10 == 0
}

// ibanLengths gives each country's length of IBAN.
const ibanLengths = "AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BR29 BY28 CH21 CR22 CY28 CZ24 DE22 DK18 DO28 EE20 " +
	"EG29 ES24 FI18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HR21 HU28 IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 " +
	"LB28 LC32 LI21 LT20 LU20 LV21 LY25 MC27 MD24 ME22 MK19 MR27 MT31 MU30 NL18 NO15 PK24 PL28 PS29 PT25 QA29 " +
	"RO24 RS22 RU33 SA24 SC31 SE24 SI19 SK24 SM27 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20"

// iban reads an IBAN that starts with t.
func (s *scanner) iban(t token) bool {
	word := s.str(t)
	opensIBAN := len(word) >= 4 && isLetter(word[0]) && isLetter(word[1]) && isDigit(word[2]) && isDigit(word[3])
	return opensIBAN && (s.exactIBAN(t) || s.groupedIBAN(t))
}

// groupedIBAN reads what is written as an IBAN is, though a digit is missing or
// its country has none.
func (s *scanner) groupedIBAN(t token) bool {
	if t.size() != 4 || t.has(lower) || s.direct() == cueKeep {
		return false
	}
	last, groups := t, 0
	for ; groups < 8 && last.size() == 4; groups++ {
		next := s.after(last)
		if !s.spaced(last, next) || !next.numeric() || next.size() > 4 {
			break
		}
		last = next
	}
	return s.addIf(groups >= 3, IBAN, t.start, last.end)
}

// exactIBAN reads one of its country's length. In capitals it counts even when it is mistyped.
func (s *scanner) exactIBAN(t token) bool {
	country := [2]byte{s.text[t.start] &^ 0x20, s.text[t.start+1] &^ 0x20}
	at := strings.Index(ibanLengths, string(country[:]))
	length := t.size()
	if at >= 0 {
		length = int(ibanLengths[at+2]-'0')*10 + int(ibanLengths[at+3]-'0')
	} else if length < 15 || length > 34 || t.has(lower) {
		return false
	}
	var buffer [34]byte
	chars, end := buffer[:0], t.start
	for ; len(chars) < length; end++ {
		if c := s.at(end); isAlnum(c) {
			chars = append(chars, c)
		} else if !oneOf(c, " -.") || !isAlnum(s.at(end+1)) {
			return false
		}
	}
	c := count(s.text[t.start:end])
	wellFormed := at >= 0 && c.lower == 0 && c.digits >= 10 && s.near() != cueKeep
	valid := mod97(mod97(0, chars[4:]), chars[:4]) == 1
	return s.addIf(!isAlnum(s.at(end)) && (wellFormed || valid), IBAN, t.start, end)
}

func mod97(rest int, chars []byte) int {
	for _, c := range chars {
		if isDigit(c) {
			rest = (rest*10 + int(c-'0')) % 97
		} else {
			rest = (rest*100 + int(c|0x20-'a') + 10) % 97
		}
	}
	return rest
}
