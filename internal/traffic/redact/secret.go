package redact

import (
	"bytes"
	"encoding/base64"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// tokenPrefixes open the keys and tokens of well-known services.
var tokenPrefixes = strings.Fields(`
	sk- sk_ rk_live_ rk_test_ pk_live_ pk_test_ pk-lf- whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- xoxa-
	xoxb- xoxc- xoxp- xoxr- xoxs- xapp- hf_ npm_ pypi- gsk_ xai- pplx- r8_ lsv2_ ls__ nvapi- tvly- pcsk_ dop_v1_ shpat_
	shpss_ sq0atp- sq0csp- lin_api_ ntn_ sbp_ sntrys_ glsa_ key- xkeysib- GOCSPX- AGE-SECRET-KEY- SG. ya29. hvs. AIza
	ATATT dapi eyJ`)

// shapedSecret finds a secret that its form gives away, and that starts with t.
func (s *scanner) shapedSecret(t token) bool {
	if s.basicCredentials(t) {
		return true
	}
	goesOn := s.tied(t) || oneOf(s.at(t.end), "/+_") || s.at(t.start-1) == '-'
	if t.size() < 16 && !goesOn || t.has(wide) {
		return false
	}
	rest := s.text[t.start:]
	if strings.HasPrefix(rest, "BEGIN ") {
		return s.privateKey(t)
	}
	if t.size() == 20 && !t.has(lower) && (strings.HasPrefix(rest, "AKIA") || strings.HasPrefix(rest, "ASIA")) {
		return s.addByForm(Secret, t.start, t.end)
	}
	if oneOf(s.at(t.start-1), "-_") && isAlnum(s.at(t.start-2)) {
		return false
	}
	return s.prefixedKey(t) || t.size() >= 8 && s.randomToken(t)
}

// prefixedKey reads a key of a well-known service.
func (s *scanner) prefixedKey(t token) bool {
	if isDigit(s.text[t.start]) || s.tokenEnd(t.start, shortestPrefixedKey) < t.start+shortestPrefixedKey {
		return false
	}
	for _, prefix := range tokenPrefixes {
		body := t.start + len(prefix)
		opens := prefix[0] == s.text[t.start] && strings.HasPrefix(s.text[t.start:], prefix)
		if opens && canBeKey(s.text[body:s.tokenEnd(body, 96)]) {
			return s.addByForm(Secret, t.start, s.tokenEnd(body, len(s.text)))
		}
	}
	return false
}

// basicCredentials reads the base64 of user:password after HTTP's "Basic".
func (s *scanner) basicCredentials(t token) bool {
	const scheme = "Basic "
	afterScheme := s.at(t.start-2)|0x20 == 'c' && hasPrefixFold(s.text[max(0, t.start-len(scheme)):t.start], scheme)
	if t.size() < 4 || !afterScheme {
		return false
	}
	end := s.tokenEnd(t.start, 512)
	decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(s.text[t.start:end], "="))
	return err == nil && bytes.ContainsRune(decoded, ':') && utf8.Valid(decoded) && s.addByForm(Secret, t.start, end)
}

// The fewest bytes of a key, without its prefix and with it.
const (
	shortestKey         = 12
	shortestPrefixedKey = len("sk-") + shortestKey
)

// canBeKey tells what follows a key's prefix from the rest of a word such as sk-learn.
func canBeKey(body string) bool {
	c := count(body)
	return len(body) >= shortestKey && (c.digits > 1 || c.upper > 1 || len(body) >= 20 && c.other <= 1)
}

// tokenEnd returns the end of the base64 or dotted text at i, within limit bytes.
func (s *scanner) tokenEnd(i, limit int) int {
	for limit += i; i < limit; i++ {
		c := s.at(i)
		if !isAlnum(c) && !oneOf(c, "-_+/=") && (c != '.' || !isAlnum(s.at(i+1))) {
			break
		}
	}
	return i
}

// randomToken finds a long random string that stands by itself, or ends a
// webhook's address. Hashes in hex, and ids such as call_9XkT…, are left alone.
func (s *scanner) randomToken(t token) bool {
	if !t.has(lower) || !t.has(upper) || t.has(foreign) {
		return false
	}
	start := t.start
	for c := s.at(start - 1); t.start-start < 64 && (isAlnum(c) || oneOf(c, "+/-_")); c = s.at(start - 1) {
		start--
	}
	head := s.text[max(0, t.start-80):t.start]
	if strings.Contains(head, "hooks.slack.com/") || strings.Contains(head, "/api/webhooks/") {
		return s.addByForm(Secret, t.start, s.tokenEnd(t.start, 256))
	}
	end := s.tokenEnd(t.start, 256)
	first := s.lex(start)
	named := oneOf(s.at(first.end), "-_/") && (!first.has(upper) || first.is(common)) || first.start == first.end
	partOfMore := oneOf(s.at(start-1), ".,=") || isAlnum(s.at(start-1))
	if named || partOfMore || end-start < 24 || end-start > 200 || s.near() == cueKeep {
		return false
	}
	c := count(s.text[start:end])
	aws := end-start == 40 && c.upper >= 10 && c.lower >= 8 && c.digits+c.other > 0
	random := c.digits >= 2 && (c.changes-c.other)*3 >= end-start
	return (aws || random) && s.addByForm(Secret, start, end)
}

// pemKey matches a PEM or PGP private key. One whose END line is missing runs to the end of its base64.
var pemKey = sync.OnceValue(func() *regexp.Regexp {
	const (
		header = `^BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-{2,}`
		whole  = `(?:-?[^-])*-{2,}END [A-Z0-9 ]+-*`
		cut    = `(?:\s*[\w+/=]{16,})*(?:\n[\w+/=]+(?m:\r?$))?`
	)
	return regexp.MustCompile(header + `(?:` + whole + `|` + cut + `)`)
})

func (s *scanner) privateKey(begin token) bool {
	key := pemKey().FindString(s.text[begin.start:])
	start := len(strings.TrimRight(s.text[:begin.start], "-"))
	return key != "" && s.addByForm(Secret, start, begin.start+len(key))
}
