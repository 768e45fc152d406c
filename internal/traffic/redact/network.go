package redact

import (
	"net/netip"
	"strings"
)

// ipv4 reads a dotted address that starts with t.
func (s *scanner) ipv4(t token) bool {
	if s.followsNumber(t.start, ".") {
		return false
	}
	end := t.start - 1
	for i := range 4 {
		if i > 0 && s.at(end) != '.' {
			return false
		}
		value, size := s.integer(end + 1)
		if size == 0 || size > 3 || value > 255 {
			return false
		}
		end += 1 + size
	}
	address := s.text[t.start:end]
	if isLetter(s.at(end)) || s.continuesNumber(end, ".") {
		return false
	}
	nobodys := address == "0.0.0.0" || strings.HasPrefix(address, "127.") || strings.HasPrefix(address, "255.")
	if nobodys || s.isVersion(t, address) {
		s.done = end
		return true
	}
	return s.add(IP, t.start, end)
}

// isVersion reports whether four dotted numbers that start with t are a version.
func (s *scanner) isVersion(t token, numbers string) bool {
	product := s.before(t)
	switch {
	case s.gap(product, t) == "/" && product.titleCase(): // Chrome/120.0.0.0
		return true
	case s.near() == cueIP:
		return false
	case s.at(t.start-1) == '=' && oneOf(s.at(t.start-2), "<>=~"): // numpy>=1.2.0.1
		return true
	}
	return !strings.HasPrefix(numbers, "192.168.") && s.versionNamed(t) || s.afterPackage(t)
}

// afterPackage reports whether small numbers follow a name such as opencv-python, as pip lists them.
func (s *scanner) afterPackage(t token) bool {
	const highestMajor = 30
	name := s.before(t)
	major, _ := s.integer(t.start)
	minor, _ := s.integer(t.end + 1)
	if major > highestMajor || major == 10 || minor > highestMajor || !only(s.gap(name, t), " -") || name.numeric() {
		return false
	}
	return oneOf(s.at(name.start-1), "-_") && name.cue() == 0 || s.rare(name)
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
		s.addSecret(colon-len(user), colon)
	}
	if password == "" || isBlankForValue(password) || count(password).letters() == 0 {
		return false
	}
	s.addIf(!isKey && s.chosen(user), User, colon-len(user), colon)
	s.add(Password, colon+1, colon+1+len(password))
	s.spans[len(s.spans)-1].byForm = true
	return true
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
		s.add(Password, start, at)
		s.spans[len(s.spans)-1].byForm = true
	case !ok && len(user) >= 16:
		s.addSecret(start, at)
	case !ok:
		return false
	}
	s.done = max(s.done, at+1)
	s.credited = at + 1
	return true
}
