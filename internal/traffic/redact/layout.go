package redact

// fits reports whether the text at start is a whole match for a layout, in which
// 9 is a digit, A a capital, X either, H a hex digit and the rest is literal.
func (r *reader) fits(start int, layout string) bool {
	end := start + len(layout)
	if start < 0 || end > len(r.text) || isAlnum(r.at(end)) || isAlnum(r.at(start-1)) {
		return false
	}
	for i := range len(layout) {
		if !fitsSlot(r.text[start+i], layout[i]) {
			return false
		}
	}
	return true
}

func fitsSlot(c, slot byte) bool {
	switch slot {
	case '9':
		return isDigit(c)
	case 'A':
		return isUpper(c)
	case 'X':
		return isDigit(c) || isUpper(c)
	case 'H':
		return isHex(c)
	}
	return c == slot
}

// fitsAny returns the end of the first of the layouts that fits at start, or 0.
func (r *reader) fitsAny(start int, layouts []string) int {
	for _, layout := range layouts {
		if r.fits(start, layout) {
			return start + len(layout)
		}
	}
	return 0
}

// integer reads the digits at i. Its value is right for up to 18 of them.
func (r *reader) integer(i int) (value, size int) {
	for ; isDigit(r.at(i+size)) && size < 32; size++ {
		value = value*10 + int(r.text[i+size]-'0')
	}
	return value, size
}

// digitsAt returns how many digits stand at i.
func (r *reader) digitsAt(i int) int {
	_, size := r.integer(i)
	return size
}

// continuesNumber reports whether a separator stands at i, and a digit after it.
func (r *reader) continuesNumber(i int, separators string) bool {
	return oneOf(r.at(i), separators) && isDigit(r.at(i+1))
}

// followsNumber reports whether a digit and a separator stand before i.
func (r *reader) followsNumber(i int, separators string) bool {
	return oneOf(r.at(i-1), separators) && isDigit(r.at(i-2))
}
