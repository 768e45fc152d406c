package redact

import (
	"strings"
	"unicode/utf8"
)

// Characters at which a name or an address in unspaced text is taken to end.
const (
	afterName     = "的是在和与跟想要请我你他她了吗呢啊说今电手住来有不就也都会能订邮地身입이예에라고"
	beforeName    = "的是在和与跟想要请我你给找"
	beforeAddress = "的是在到至往去从住址为给我你他她寄送于所"
)

// wideText is called at Chinese, Japanese and Korean words that have a role.
func (s *scanner) wideText(t token) bool {
	switch {
	case t.is(nameLead) || t.cue() == cuePersonName:
		s.wideNameAfter(t)
	case t.is(introduction):
		s.wideLikelyName(t)
	case t.is(honorific):
		s.wideNameBefore(t)
	case t.is(wideStreet):
		s.wideAddress(t)
	}
	return true
}

func (s *scanner) runeOf(t token) rune {
	c, _ := utf8.DecodeRuneInString(s.str(t))
	return c
}

func isKatakana(c rune) bool { return c >= 0x30a1 && c <= 0x30fc }

func inWideName(c rune) bool { return isHan(c) || isHangul(c) || isKatakana(c) }

func (s *scanner) wideNameAfter(lead token) {
	first, introduced := s.valueAfter(lead)
	if !introduced && !lead.is(nameLead) {
		return
	}
	if !first.has(wide) {
		s.announcedName(first, true)
		return
	}
	japanese := isKana(s.runeOf(s.before(first))) || !lead.is(nameLead)
	limit := 3
	if japanese {
		limit = 8
	} else if !first.is(surname) {
		return
	}
	end, size := 0, 0
	for t := first; size < limit; size++ {
		c := s.runeOf(t)
		if !inWideName(c) || c == '何' || size > 1 && strings.ContainsRune(afterName, c) {
			break
		}
		end = t.end
		t = s.after(t)
		spacedInName := japanese && size <= 2 && t.start == end+1 && s.text[end] == ' ' // 田中 花子
		if t.start != end && !spacedInName {
			size++
			break
		}
	}
	if size >= 2 {
		s.add(Name, first.start, end)
	}
}

// wideLikelyName reads a Chinese name after words such as "I am" or "customer". Its
// surname must open no everyday word, and the name must end where a clause could.
func (s *scanner) wideLikelyName(lead token) {
	first := s.after(lead)
	if !first.is(surname) || first.is(common) || !only(s.gap(lead, first), ": ") {
		return
	}
	if second := s.after(first); s.lookup(extend(second.hash, s.after(second).hash)).is(honorific) {
		return
	}
	last := first
	for range 2 {
		last = s.lex(last.end)
		if !isHan(s.runeOf(last)) || strings.ContainsRune(afterName, s.runeOf(last)) {
			return
		}
		if next := s.lex(last.end); !next.has(wide) || strings.ContainsRune(afterName, s.runeOf(next)) {
			s.add(Name, first.start, last.end)
			return
		}
	}
}

// wideNameBefore reads 王先生, 田中さん or 김민수님 from the honorific's last character.
func (s *scanner) wideNameBefore(last token) {
	word := s.str(last)
	t := s.before(last)
	if !strings.ContainsAny(word, "様氏님씨") {
		last, t = t, s.before(t)
	}
	japanese := strings.ContainsAny(word, "様氏ん")
	start, size := 0, 0
	for next := last; size < 5 && t.end == next.start && t.ok(); next, t = t, s.before(t) {
		c := s.runeOf(t)
		if !inWideName(c) || !japanese && (size == 3 || strings.ContainsRune(beforeName, c)) {
			break
		}
		size++
		if japanese && size >= 2 || !japanese && t.is(surname) && (isHan(c) || size == 3) {
			start = t.start + 1
		}
	}
	if polite := s.str(t) == "お" || s.str(t) == "ご"; start > 0 && size < 5 && !polite {
		s.add(Name, start-1, last.start)
	}
}

// wideAddress reads 北京市朝阳区建国路88号, 渋谷区神南1丁目2-3 or 테헤란로 152 from the
// word for a street or a ward, which a number must soon follow.
func (s *scanner) wideAddress(kind token) {
	korean := isHangul(s.runeOf(kind))
	start, end := s.wideAddressStart(kind, korean), s.wideAddressEnd(kind, korean)
	// The Korean word for a street is also a common ending of other words.
	plausible := !korean || s.near() == cueAddress || strings.Contains(s.text[start.start:kind.end], " ")
	s.addIf(end > 0 && start != kind && plausible, Address, start.start, end)
}

// wideAddressEnd returns the end of the numbers after a street, or 0.
func (s *scanner) wideAddressEnd(kind token, korean bool) int {
	end, numbers := 0, 0
	for t, n := kind, 0; n < 24; n++ {
		next := s.after(t)
		if !anyOf(s.gap(t, next), "", "-", " ", "ー") {
			break
		}
		number := next.has(digit) && next.size() <= 5
		name := numbers == 0 && n < 5 && !korean && isHan(s.runeOf(next))
		if !number && !name && !next.is(unit) && s.str(next) != "ー" {
			break
		}
		if number {
			numbers++
		}
		bare := korean && s.at(next.end) < utf8.RuneSelf && !s.quantity(next.start, next.end)
		if number && (bare || s.at(next.start-1) == '-' || t.is(unit)) || next.is(unit) && numbers > 0 {
			end = next.end
		}
		t = next
	}
	return end
}

// wideAddressStart returns the first character of the town and the street before the word for a street.
func (s *scanner) wideAddressStart(kind token, korean bool) token {
	start := kind
	for range 24 {
		t := s.before(start)
		c := s.runeOf(t)
		spaced := korean && s.gap(t, start) == " " && strings.ContainsRune("시구군도동", c)
		inAddress := (isHan(c) || isHangul(c)) && !strings.ContainsRune(beforeAddress, c)
		if t.end != start.start && !spaced || !inAddress || t.start < s.done {
			break
		}
		start = t
	}
	return start
}
