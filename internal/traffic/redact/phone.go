package redact

const shortestPhone = 7 // in digits

// isPhone judges a series of digits under the cue that governs it.
func (s *scanner) isPhone(r *run, cue cue) bool {
	decimal := r.uniform('.') && r.groups == 2
	switch {
	case r.size < shortestPhone || r.size > 17:
		return false
	case r.plus:
		return r.size >= 8 && (!decimal || r.sizes[1] >= 9)
	case s.direct() == cuePhone && !r.round():
		return !decimal || r.all(0, 3, maxRun)
	case r.size > 15 || cue.document() || s.direct() == cueKeep:
		return false
	case r.parens || r.northAmerican():
		return true
	case r.figure():
		return false
	case cue == cuePhone:
		return true
	case r.groups == 1:
		return cue != cueKeep && !s.data && !oneOf(s.at(r.start-1), "#/=.,") && dialable(r.digits())
	case r.buffer[0] == '0': // a trunk prefix
		return r.size >= 9 || r.size == 8 && r.all(0, 2, 4)
	case cue == cueKeep:
		return false
	case r.size >= 9:
		amountOrList := r.uniform(' ') && (r.inThousands() || r.groups > 5)
		return !amountOrList && !r.all(0, 1, 2)
	}
	return r.grouped(3, 4) && !decimal && r.buffer[0] >= '2' // a local number
}

func (r *run) northAmerican() bool {
	return r.grouped(3, 3, 4) || r.grouped(1, 3, 3, 4) && r.buffer[0] == '1'
}

// dialable reports whether unbroken digits have the form of a phone number: with
// a trunk prefix, North American, or a Chinese or Indian mobile's.
func dialable(d []byte) bool {
	if string(d) == "0123456789" {
		return false
	}
	switch len(d) {
	case 10:
		return d[0] == '0' && d[1] != '0' || d[0] >= '2' && d[3] >= '2' || d[0] >= '6'
	case 11:
		return d[0] == '0' && d[1] != '0' || d[0] == '1' && d[1] >= '2'
	}
	return false
}

func (s *scanner) extensionEnd(end int) int {
	i := s.skip(end, ", ")
	for _, word := range [...]string{"extension", "ext", "x"} {
		if hasPrefixFold(s.text[i:], word) {
			i = s.skip(i+len(word), ". ")
			if size := s.digitsAt(i); size > 0 && size <= 6 && !isLetter(s.at(i+size)) {
				return i + size
			}
			break
		}
	}
	return end
}
