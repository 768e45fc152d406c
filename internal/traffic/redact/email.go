package redact

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// notDomains are the endings of files such as logo@2x.png.
var notDomains = []string{"png", "jpg", "jpeg", "gif", "svg", "webp", "js", "css", "json"}

func among(word string, list []string) bool {
	return slices.ContainsFunc(list, func(w string) bool { return strings.EqualFold(w, word) })
}

// email reads outwards from the "@", or its stand-in, at text[from:to].
func (s *scanner) email(from, to int) bool {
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
		if !last.is(mailHost) && (spaced || s.direct() != cueEmail && s.near() != cueEmail) || !last.word() {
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
		gap := s.gap(t, last)
		if dot := s.before(t); start < end && among(s.str(t), spelledDots) && spelling(gap) && spelling(s.gap(dot, t)) {
			t, gap = dot, "."
		}
		mixed := start < end && t.has(wide) != last.has(wide) // 邮箱是mira@…
		if mixed || !only(gap, "._-+'%*") || strings.Contains(gap, "..") || start < end && t.has(wide) && end-start >= 9 {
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
		if label := s.after(next); among(s.str(next), spelledDots) && spelling(gap) && spelling(s.gap(next, label)) {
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
		if dots > 0 && !isDigit(s.text[t.start]) && (t.has(wide) || utf8.RuneCountInString(s.str(t)) > 1) && (labels <= dots || t.has(wide)) {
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
		marked := host.is(mailHost) || strings.Contains(s.text[host.start:end], " ") || s.near() == cueEmail && s.words-s.label.word <= 4
		if plainWord || host.is(function) || !marked || s.at(end) == '/' {
			return false
		}
	}
	return s.add(Email, start, end)
}

// spelledDots stand for "." where people want to get past a filter.
var spelledDots = []string{"dot", "punto", "punkt", "ponto"}
