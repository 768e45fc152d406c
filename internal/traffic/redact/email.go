package redact

import (
	"strings"
	"unicode/utf8"
)

// notDomains are the endings of files such as logo@2x.png.
var notDomains = []string{"png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css", "json"}

// email reads outwards from the "@", which may have spaces or brackets around it.
func (s *scanner) email(at int) bool {
	from, to := at, at+1
	spaced := s.at(to) == ' '
	if opening := s.at(from - 1); oneOf(opening, "[({") && oneOf(s.at(to), "])}") {
		from, to, spaced = from-1, to+1, false
	} else if opening == ' ' && !spaced && s.near() != cueEmail {
		return false // a mention: thanks @anna.k
	}
	if s.at(from-1) == ' ' {
		from--
	}
	if s.at(to) == ' ' {
		to++
	}
	start := s.localPart(from)
	end, labels, last := s.domain(to)
	switch {
	case start == from || labels == 0:
		return false
	case labels == 1:
		announced := !spaced && s.near() == cueEmail
		if !last.word() || !last.is(mailHost) && !announced {
			return false
		}
	case among(s.str(last), notDomains) || s.text[start:from] == "git":
		return false
	case spaced && s.upTo(from).is(common) && !s.from(to).is(mailHost):
		return false // meet me @ acme.com
	}
	return s.add(Email, start, end)
}

// localPart returns where the part of an address that ends at end begins.
func (s *scanner) localPart(end int) int {
	start := end
	if s.at(end-1) == '"' {
		from := max(0, end-64)
		if i := strings.LastIndexByte(s.text[from:end-1], '"'); i >= 0 {
			return from + i
		}
	}
	last := token{start: end, end: end}
	for range 24 {
		t := s.before(last)
		if !t.ok() {
			break
		}
		gap := s.text[t.end:last.start]
		begun := start < end
		if begun && s.spelledDot(s.before(t), t, last) {
			t, gap = s.before(t), "."
		}
		// 邮箱是mira@…: unspaced text gives no other sign of where the address starts.
		sentence := begun && (t.has(wide) != last.has(wide) || t.has(wide) && end-start >= 9)
		if sentence || !only(gap, "._-+'%*") || strings.Contains(gap, "..") {
			break
		}
		start, last = t.start, t
	}
	return start
}

// domain reads a host name that starts at start, up to its last label that can be a top-level domain.
func (s *scanner) domain(start int) (end, labels int, last token) {
	t := s.from(start)
	if t.start != start || !t.ok() {
		return start, 0, t
	}
	end, labels, last = t.end, 1, t
	for dots, n := 0, 0; n < 24; n++ {
		next := s.after(t)
		gap := s.gap(t, next)
		if label := s.after(next); s.spelledDot(t, next, label) {
			next, gap = label, "."
		}
		switch {
		case next.has(wide) != t.has(wide) && (gap == "" || labels > 1):
			return end, labels, last
		case gap == "." || strings.TrimSpace(gap) == "[.]" || gap == "(.)" || gap == " . " && labels == 1:
			dots++
		case !only(gap, "-_"):
			return end, labels, last
		}
		t = next
		topLevel := !isDigit(s.text[t.start]) && utf8.RuneCountInString(s.str(t)) > 1 && labels <= dots
		if dots > 0 && (topLevel || t.has(wide)) {
			end, labels, last = t.end, dots+1, t
		}
	}
	return end, labels, last
}

// spelling reports whether a gap can flank a spelled "at" or "dot".
func spelling(gap string) bool { return gap != "" && len(gap) <= 3 && only(gap, " []()<>{}_") }

// spelledEmail is called at "at" and its translations, and reads an address such
// as "mira [at] example.org" or "mira at example dot org".
func (s *scanner) spelledEmail(at token) bool {
	user, host := s.before(at), s.after(at)
	left, right := s.gap(user, at), s.gap(at, host)
	if !spelling(left) || !spelling(right) {
		return false
	}
	end, labels, _ := s.domain(host.start)
	if labels < 2 {
		return false
	}
	start := s.localPart(user.end)
	if left == " " { // without brackets, "visit us at example.org" must stay
		plainWord := start == user.start && user.is(common) && !user.is(given)
		announced := s.near() == cueEmail && s.words-s.label.word <= 4
		marked := announced || host.is(mailHost) || strings.Contains(s.text[host.start:end], " ")
		if plainWord || host.is(function) || !marked || s.at(end) == '/' {
			return false
		}
	}
	return s.add(Email, start, end)
}

// spelledDot reports whether the middle one of three tokens is a word for ".".
func (s *scanner) spelledDot(left, dot, right token) bool {
	return among(s.str(dot), spelledDots) && spelling(s.gap(left, dot)) && spelling(s.gap(dot, right))
}

// spelledDots stand for "." where people want to get past a filter.
var spelledDots = []string{"dot", "punto", "punkt", "ponto"}
