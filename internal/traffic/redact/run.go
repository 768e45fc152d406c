package redact

// maxRun is one digit more than the longest card number.
const maxRun = 20

// run is a series of groups of digits, as people write phone and card numbers.
type run struct {
	start        int
	plus, parens bool
	arithmetic   bool // its dashes are minus signs
	size, groups int
	buffer       [maxRun]byte
	sizes        [maxRun]uint8
	seps         [maxRun]byte // before each group
	ends         [maxRun]int
}

// run reads the series whose first digit is at i, with a leading "+" or "(".
func (s *scanner) run(i int) (r run) {
	r.start = i
	if s.at(i-1) == ' ' && s.at(i-2) == '+' && !isAlnum(s.at(i-3)) && !isAlnum(s.at(i-4)) {
		r.start, r.plus = i-2, true
	} else if s.at(i-1) == '+' && !isDigit(s.at(i-2)) {
		r.start, r.plus = i-1, true
	}
	if size := s.digitsAt(i); s.at(r.start-1) == '(' && s.at(i+size) == ')' && size <= 5 {
		r.start, r.parens = r.start-1, true
	}
	var sep byte
	for tight, open := 0, r.parens; ; {
		size := s.digitsAt(i)
		after := s.at(i + size)
		extension := after == 'x' && isDigit(s.at(i+size+1))
		if size == 0 || r.size+size > maxRun || isLetter(after) && !extension {
			if sep != ' ' && size > 0 { // a series that goes on is part of something longer
				r.shorten()
			}
			return r
		}
		copy(r.buffer[r.size:], s.text[i:i+size])
		i += size
		r.sizes[r.groups], r.seps[r.groups], r.ends[r.groups] = uint8(size), sep, i
		r.size, r.groups, tight = r.size+size, r.groups+1, tight+size
		next := s.skip(i, " -./()")
		sep = separator(s.text[i:next])
		if sep == 0 || sep == ')' && !open {
			return r
		}
		open = s.text[next-1] == '('
		r.arithmetic = r.arithmetic || s.text[i:next] == " - " && isDigit(s.at(next))
		if sep == ' ' || sep == '/' {
			if tight >= 10 || sep == ' ' && s.figureEnd(next) > 0 && !r.plus {
				return r
			}
			tight = 0
		}
		r.parens = r.parens || sep == ')'
		i = next
	}
}

func separator(gap string) byte {
	switch gap {
	case " ", "-", ".", "/":
		return gap[0]
	case "  ", " - ", " / ", "/ ", " (", "(":
		return ' '
	case "-(":
		return '-'
	case ")", ") ", ")-", ").":
		return ')'
	}
	return 0
}

func (r *run) digits() []byte { return r.buffer[:r.size] }
func (r *run) end() int       { return r.ends[r.groups-1] }

// shorten drops the groups after the last space or slash.
func (r *run) shorten() {
	for r.groups > 0 {
		r.groups--
		r.size -= int(r.sizes[r.groups])
		if sep := r.seps[r.groups]; sep == ' ' || sep == '/' {
			return
		}
	}
}

func (r *run) grouped(sizes ...uint8) bool { return string(r.sizes[:r.groups]) == string(sizes) }

// uniform reports whether one separator joins all the groups.
func (r *run) uniform(sep byte) bool {
	for _, s := range r.seps[1:max(1, r.groups)] {
		if s != sep {
			return false
		}
	}
	return r.groups > 1
}

// all reports whether every group from the given one on has least to most digits.
func (r *run) all(from int, least, most uint8) bool {
	for _, size := range r.sizes[from:r.groups] {
		if size < least || size > most {
			return false
		}
	}
	return true
}

// figure reports whether the series reads as something other than an identifier.
func (r *run) figure() bool {
	switch {
	case r.plus || r.parens:
		return false
	case r.openingHours():
		return true
	case r.buffer[0] == '0' && r.sizes[0] > 1:
		return false
	}
	return r.arithmetic || r.ratio() || r.dotted() || r.years() || r.round() || r.amazonOrder() || r.isbn()
}

// openingHours reports whether the series is like 0900-1700.
func (r *run) openingHours() bool {
	return r.grouped(4, 4) && r.seps[1] == '-' && r.buffer[3] == '0' && r.buffer[7] == '0'
}

func (r *run) ratio() bool       { return r.groups == 2 && r.seps[1] == '/' }
func (r *run) amazonOrder() bool { return r.grouped(3, 7, 7) }
func (r *run) isbn() bool        { return r.size == 13 && anyOf(string(r.buffer[:3]), "978", "979") }

// round reports whether the series is like 2500000.
func (r *run) round() bool {
	return r.size >= 5 && string(r.buffer[r.size-5:r.size]) == "00000" && !r.northAmerican()
}

// dotted reports whether the series is a decimal, a list of them, a version or an amount such as 1.234.567.
func (r *run) dotted() bool {
	decimals := r.groups >= 4 && string(r.seps[1:4]) == ". ."
	return decimals || r.uniform('.') && (r.groups == 2 || !r.all(0, 2, maxRun) || r.inThousands())
}

// years reports whether the series is years, or a reference that opens with one.
func (r *run) years() bool {
	d := r.digits()
	if r.groups < 2 || r.sizes[0] != 4 || !year(d) {
		return false
	}
	return r.groups == 2 || !r.uniform(' ') || r.all(0, 4, 4) && year(d[4:])
}

// inThousands reports whether the series is grouped as an amount is: 1 234 567.
func (r *run) inThousands() bool { return r.sizes[0] <= 3 && r.all(1, 3, 3) }

func year(d []byte) bool { return string(d[:2]) == "19" || string(d[:2]) == "20" && d[2] <= '4' }
