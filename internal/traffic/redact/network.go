package redact

import (
	"net/netip"
	"strings"
)

// ipv4 reads a dotted address that starts with t.
func (s *scanner) ipv4(t token) bool {
	if !t.numeric() || !s.continuesNumber(t.end, ".") || s.followsNumber(t.start, ".") {
		return false
	}
	end := t.end
	for range 3 {
		if !s.continuesNumber(end, ".") {
			return false
		}
		end += 1 + s.digitsAt(end+1)
	}
	address, err := netip.ParseAddr(s.text[t.start:end])
	if err != nil || isLetter(s.at(end)) || s.continuesNumber(end, ".") {
		return false
	}
	nobodys := address.IsUnspecified() || address.IsLoopback() || s.str(t) == "255"
	if nobodys || !address.IsPrivate() && s.isVersion(t) {
		return s.skipTo(end)
	}
	return s.add(IP, t.start, end)
}

// isVersion reports whether four dotted numbers that start with t are a version.
func (s *scanner) isVersion(t token) bool {
	const highestMajor = 30
	product := s.before(t)
	gap := s.gap(product, t)
	major, _ := s.integer(t.start)
	browser := gap == "/" && product.titleCase()                                  // Chrome/120.0.0.0
	required := anyOf(gap, "==", ">=", "<=", "~=")                                // numpy>=1.2.0.1
	listed := major <= highestMajor && gap == " " && s.at(product.start-1) == '-' // opencv-python 4.9.0.80
	return browser || s.near() != cueIP && (required || listed || s.versionNamed(t))
}

func (s *scanner) versionNamed(t token) bool {
	for range 3 {
		t = s.before(t)
		if !t.is(filler | function) {
			return t.is(release)
		}
	}
	return false
}

// ipv6 is called at a colon, and reads the address of which it is the first.
func (s *scanner) ipv6(colon int) {
	start, end := colon, colon
	for isHex(s.at(start-1)) && colon-start < 4 {
		start--
	}
	if isAlnum(s.at(start - 1)) {
		return
	}
	for c := s.at(end); (isHex(c) || c == ':' || c == '.') && end-start < 46; c = s.at(end) {
		end++
	}
	text := strings.TrimRight(s.text[start:end], ".")
	if !strings.HasSuffix(text, "::") {
		text = strings.TrimSuffix(text, ":")
	}
	// Slices such as a[1::2] and C++ names such as Face::add parse as addresses too.
	if len(text) < 7 || isAlnum(s.at(end)) || count(text).digits == 0 {
		return
	}
	// So do casts such as 10::dec. Real networks have four digits first.
	assigned := strings.IndexByte(text, ':') == 4 || hasPrefixFold(text, "::ffff:") || hasPrefixFold(text, "64:ff9b:")
	colons := strings.Count(text, ":")
	inPairs := len(text) == 3*colons+2 // a fingerprint
	if colons == 7 && !inPairs || colons < 8 && assigned && strings.Contains(text, "::") {
		if _, err := netip.ParseAddr(text); err == nil {
			s.add(IP, start, start+len(text))
		}
	}
}

// userOption is called at a colon, and reads curl's -u user:password, and -u key: with no password.
func (s *scanner) userOption(colon int) bool {
	head := s.text[max(0, colon-maxChunk):colon]
	space := strings.LastIndexByte(head, ' ') + 1
	if !strings.HasSuffix(head[:space], " -u ") && !strings.HasSuffix(head[:space], " --user ") {
		return false
	}
	user := strings.TrimLeft(head[space:], `"'`)
	password := strings.TrimSuffix(s.text[colon+1:s.chunkEnd(colon+1, maxChunk)], "'")
	isKey := len(user) >= 12 && count(user).digits > 1 && count(user).letters() > 0
	if isKey && !isBlankForValue(user) && !looksLikeEmail(user) {
		s.addByForm(Secret, colon-len(user), colon)
	}
	if password == "" || isBlankForValue(password) || count(password).letters() == 0 {
		return false
	}
	s.addIf(!isKey && s.chosen(user), User, colon-len(user), colon)
	return s.addByForm(Password, colon+1, colon+1+len(password))
}

// urlCredentials is called at a colon, and reads scheme://user:password@host.
func (s *scanner) urlCredentials(colon int) bool {
	if !strings.HasPrefix(s.text[colon:], "://") {
		return false
	}
	start, at := colon+3, -1
	for i := start; i < len(s.text) && i < start+256 && s.text[i] > ' ' && !oneOf(s.text[i], `/"<>`); i++ {
		if s.text[i] == '@' {
			at = i
		}
	}
	if at < 0 {
		return false
	}
	user, password, ok := strings.Cut(s.text[start:at], ":")
	switch {
	case ok && !isBlankForValue(password):
		s.addByForm(Password, start, at)
	case !ok && len(user) >= 16:
		s.addByForm(Secret, start, at)
	case !ok:
		return false
	}
	s.userInfo = at + 1
	return s.skipTo(at + 1)
}
