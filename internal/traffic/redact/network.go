package redact

import (
	"net/netip"
	"strings"
)

// ipv4 reads a dotted address that starts with t.
func (s *scanner) ipv4(t token) bool {
	if s.at(t.start-1) == '.' && isDigit(s.at(t.start-2)) {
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
	if isLetter(s.at(end)) || s.at(end) == '.' && isDigit(s.at(end+1)) {
		return false
	}
	product := s.at(t.start-1) == '/' && s.before(t).titleCase() && s.before(t).end == t.start-1 // Chrome/120.0.0.0
	bound := s.at(t.start-1) == '=' && oneOf(s.at(t.start-2), "<>=~")                            // numpy>=1.2.0.1
	version := product || bound && s.near() != cueIP || s.near() != cueIP && !strings.HasPrefix(address, "192.168.") && s.versionNamed(t)
	if version || address == "0.0.0.0" || strings.HasPrefix(address, "127.") || strings.HasPrefix(address, "255.") {
		s.done = end
		return true
	}
	return s.add(IP, t.start, end)
}

func (s *scanner) versionNamed(t token) bool {
	for range 3 {
		if t = s.before(t); !t.is(filler | function) {
			return t.is(release)
		}
	}
	return false
}

// integer reads the digits at i. Its value is right for up to 18 of them.
func (r *reader) integer(i int) (value, size int) {
	for ; isDigit(r.at(i+size)) && size < 32; size++ {
		value = value*10 + int(r.text[i+size]-'0')
	}
	return value, size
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
	return !standIn(password) && count(password).letters() > 0 && s.add(Password, colon+1, colon+1+len(password))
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
	case ok && !standIn(password):
		s.add(Password, start, at)
	case !ok && len(user) >= 16:
		s.add(Secret, start, at)
	case !ok:
		return false
	}
	s.done = max(s.done, at+1)
	s.credited = at
	return true
}
