package redact

// phone judges a series of digits under the cue that governs it.
func (s *scanner) phone(r *run, cue cue) bool {
	if r.size < 7 || r.size > 17 {
		return false
	}
	d := r.digits()
	sure := false
	switch {
	case r.plus:
		sure = r.size >= 8 && (!r.uniform('.') || r.groups > 2 || r.sizes[1] >= 9)
	case r.groups == 1 && r.size <= 8 && string(d[r.size-4:]) == "0000": // "we reached 2500000"
	case cue == cuePhone && s.direct() == cuePhone:
		sure = !r.uniform('.') || r.groups > 2 || r.sizes[0] > 2 && r.sizes[1] > 2
	case r.size > 15 || cue.document() && !r.parens || cue == cueKeep && s.direct() == cueKeep:
	case r.parens || r.grouped(3, 3, 4) || r.grouped(1, 3, 3, 4) && d[0] == '1':
		sure = true
	case r.figure() || s.at(r.start-1) == '#' && cue != cuePhone:
	case cue == cuePhone:
		sure = true
	case r.groups == 1:
		sure = cue != cueKeep && !s.data && !oneOf(s.at(r.start-1), "/=.,") && dialable(d)
	case d[0] == '0':
		sure = r.size >= 9 || r.size == 8 && r.all(0, 2, 4) && cue != cueKeep
	case cue == cueKeep:
	case r.size >= 9:
		amount := r.sizes[0] <= 3 && r.all(1, 3, 3) && r.uniform(' ')
		sure = !amount && !r.all(0, 1, 2) && (!r.uniform(' ') || r.groups <= 5)
	default:
		sure = r.grouped(3, 4) && r.seps[1] != '.' && d[0] >= '2' && d[6] != '0'
	}
	return sure && s.add(Phone, r.start, s.extensionEnd(r.end()))
}

// dialable reports whether unbroken digits have the form of a phone number: with
// a trunk prefix, North American, or a Chinese or Indian mobile's.
func dialable(d []byte) bool {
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
			if _, size := s.integer(i); size > 0 && size <= 6 && !isLetter(s.at(i+size)) {
				return i + size
			}
			break
		}
	}
	return end
}
