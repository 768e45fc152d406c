package redact

import (
	"slices"
	"strings"
)

// maxUserName is the most bytes of a user name.
const maxUserName = 40

// userNameEnd returns the end of the letters, digits and inner punctuation at i.
func (s *scanner) userNameEnd(i int) int {
	end := i
	for ; end-i <= maxUserName; end++ {
		c := s.at(end)
		if !isAlnum(c) && c != '_' && (!oneOf(c, ".-") || end == i || !isAlnum(s.at(end+1))) {
			break
		}
	}
	if end-i > maxUserName || oneOf(s.at(end), "@(") || s.at(end) >= 0xc3 && s.at(end) <= 0xc5 {
		return i // an email address, a call, or the start of a word with an accent
	}
	return end
}

// partsOf cuts a user name at its punctuation, capitals and digits.
func (s *scanner) partsOf(value string) (parts []token, words reader) {
	words = reader{s.lexicon, value}
	for t := words.hump(0); t.ok(); t = words.hump(t.end) {
		parts = append(parts, t)
	}
	return parts, words
}

// holdsName reports whether a part of a user name is a person's name, or a rare word that is spelled like one.
func (s *scanner) holdsName(value string) bool {
	parts, words := s.partsOf(value)
	if count(value).mixing() > 4 || only(strings.ToLower(value), "0123456789abcdef-") {
		return false // it was generated
	}
	return slices.ContainsFunc(parts, func(t token) bool {
		listed := t.word() && t.size() > 2 && t.is(given|surname) && (!t.is(common) || !words.english(t))
		afterInitial := t.word() && t.size() > 4 && words.rare(t) && s.word(words.str(t)[1:]).onlyName(surname) // jsmith
		return listed || afterInitial || t.size() > 3 && words.rare(t) && spelledLikeName(words.str(t))
	})
}

// chosen reports whether a value can be a name that someone has chosen, and is no plain word or role.
func (s *scanner) chosen(value string) bool {
	parts, words := s.partsOf(value)
	if len(value) < 3 || count(value).letters() < 2 || isBlankForValue(value) {
		return false
	}
	first := parts[0]
	if len(parts) == 1 {
		plainWord := first.is(common|technical) || first.cue() != 0 || words.english(first)
		return first.is(given) && !first.is(function) || !plainWord
	}
	// user_1, test-user and user_name say what would stand there.
	generic := func(t token) bool { return t.numeric() || t.cue() != 0 || t.is(person|state|filler|technical) }
	return slices.ContainsFunc(parts, func(t token) bool { return !generic(t) })
}

// labelledUser reads the value after "user name" or "user id". An id counts only if a name is in it.
func (s *scanner) labelledUser(label token) bool {
	if oneOf(s.at(label.end), "_.(") && isAlnum(s.at(label.end+1)) {
		return false
	}
	first, introduced := s.valueAfter(label)
	if !first.ok() {
		return false
	}
	end := s.userNameEnd(first.start)
	value := s.text[first.start:end]
	n := count(value)
	switch {
	case value == "" || s.at(end) == '=' || s.at(end) == '[':
	case label.cue() == cueUserID:
		return s.addIf(s.holdsName(value) && (introduced || n.digits+n.other > 0), User, first.start, end)
	case introduced || n.digits > 0 || strings.Contains(value, "_"):
		return s.addIf(s.chosen(value), User, first.start, end)
	}
	return false
}

// userAfter reads a user name that holds a person's after the word "user", as logs write it.
func (s *scanner) userAfter(t token) bool {
	if t.size() != len("user") || !strings.EqualFold(s.str(t), "user") {
		return false
	}
	first := s.after(t)
	if !first.ok() || first.has(capital) || !anyOf(s.gap(t, first), " ", " '", ` "`, "=") {
		return false
	}
	end := s.userNameEnd(first.start)
	found := !first.is(given) && !s.english(first) && s.holdsName(s.text[first.start:end]) && !s.misspelt(first)
	return s.addIf(found, User, first.start, end)
}

// shapedUser reads a user name that opens with a given name, such as mia_li_3668 or
// anna.berg84, or the name in a file's, such as Maria_Garcia_2023.pdf.
func (s *scanner) shapedUser(t token) bool {
	hyphenatedInProse := s.at(t.end) == '-' && (t.has(capital) || !s.data) && s.at(t.start-1) != '/'
	if !t.word() || hyphenatedInProse || oneOf(s.at(t.start-1), ".$") {
		return false
	}
	if isGiven := t.is(given) && !t.is(function) || t.publicGiven() && s.rare(t); !isGiven {
		return false
	}
	end := s.userNameEnd(t.start)
	parts, words := s.partsOf(s.text[t.start:end])
	if len(parts) < 2 {
		return false
	}
	second, last := parts[1], parts[len(parts)-1]
	isSurname := second.is(surname) || words.rare(second) && second.publicSurname()
	if last.numeric() && last.size() >= 2 && len(parts) <= 4 {
		return s.addIf(isSurname || words.rare(second) || t.onlyName(given), User, t.start, end)
	}
	return s.addIf(isSurname && (!t.is(common) || !second.is(common)), User, t.start, t.start+second.end)
}

// handle is called at an "@" that is no email address's, and reads a mention such as @anna.k.
func (s *scanner) handle(at int) {
	end := s.userNameEnd(at + 1)
	domain := strings.HasSuffix(s.text[at:end], ".com") || strings.HasSuffix(s.text[at:end], ".org")
	if domain || at > 0 && !oneOf(s.at(at-1), " \t\n(\"'") || oneOf(s.at(end), "/=") || !s.chosen(s.text[at+1:end]) {
		return
	}
	before, after := s.lineAround(at)
	decorator := strings.TrimSpace(before) == "" && strings.TrimSpace(after) == s.text[at:end] && end < len(s.text)
	parameter := strings.ContainsAny(before+after, "={") || strings.HasSuffix(before, "* ") ||
		strings.Contains(before, "SELECT ")
	s.addIf(!decorator && !parameter, User, at, end)
}

// profiles are followed by a user name.
var profiles = []string{
	"twitter.com/", "/x.com/", "instagram.com/", "facebook.com/", "linkedin.com/in/", "t.me/", "tiktok.com/@",
	"youtube.com/@", "reddit.com/u/", "reddit.com/user/", " u/", "/home/", "/Users/", `\Users\`,
}

// profile is called at a slash, and reads the user name in a profile's address or in a home folder's path.
func (s *scanner) profile(slash int) {
	start := s.skip(slash+1, "@")
	if slices.ContainsFunc(profiles, func(path string) bool { return strings.HasSuffix(s.text[:start], path) }) {
		end := s.userNameEnd(start)
		s.addIf(s.chosen(s.text[start:end]), User, start, end)
	}
}
