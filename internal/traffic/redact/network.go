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
	return !strings.HasPrefix(numbers, "192.168.") && s.versionNamed(t)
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
	if colons := strings.Count(text, ":"); colons == 7 || colons < 8 && strings.Contains(text, "::") {
		if _, err := netip.ParseAddr(text); err == nil {
			s.add(IP, start, start+len(text))
		}
	}
}

// userOption is called at a colon, and reads curl's -u user:password.
func (s *scanner) userOption(colon int) bool {
	if c := s.at(colon + 1); c <= ' ' || s.at(colon-1) <= ' ' {
		return false
	}
	head := s.text[max(0, colon-48):colon]
	option := head[:strings.LastIndexByte(head, ' ')+1]
	if !strings.HasSuffix(option, " -u ") && !strings.HasSuffix(option, " --user ") {
		return false
	}
	password := strings.TrimSuffix(s.text[colon+1:s.chunkEnd(colon+1, maxChunk)], "'")
	return s.addIf(!isBlankForValue(password) && count(password).letters() > 0, Password, colon+1, colon+1+len(password))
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
	case !ok && len(user) >= 16:
		s.add(Secret, start, at)
	case !ok:
		return false
	}
	s.done = max(s.done, at+1)
	s.credited = at + 1
	return true
}
