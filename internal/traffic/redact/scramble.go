package redact

import "strings"

// passwordSymbols are those that generated passwords hold and prose seldom does.
const passwordSymbols = `!@#$%^&*+=~?<>{}[]|\;`

// scramble notes text around t that looks like a generated password, such as
// k7$Wq2!x. Whether it is one depends on what the rest of the text is about.
func (s *scanner) scramble(t token) {
	if t.start < s.judged || t.size() > 32 || s.near() == cueKeep {
		return
	}
	plainWord := t.word() && s.at(t.start-1) <= ' ' && s.at(s.skip(t.end, ".,:")) <= ' '
	if plainWord {
		return
	}
	inside := func(c byte) bool { return c > ' ' && c < 0x7f && c != '"' && c != '`' }
	start, end := t.start, t.end
	for inside(s.at(start-1)) && t.start-start <= 32 {
		start--
	}
	for inside(s.at(end)) && end-t.end <= 32 {
		end++
	}
	s.judged = end
	value := strings.TrimRight(s.text[start:end], ".,:;'")
	if len(value) > 2 && (value[0] == '\'' || value[0] == '(' && value[len(value)-1] == ')') {
		start, value = start+1, strings.TrimSuffix(value[1:], ")")
	}
	if len(value) >= 6 && len(value) <= 32 && s.isScramble(start, value) {
		s.scrambles = append(s.scrambles, span{Finding: Finding{Password, start, start + len(value)}})
	}
}

func (s *scanner) isScramble(start int, value string) bool {
	n := count(value)
	if n.lower == 0 || n.upper == 0 || strings.ContainsAny(value, `./,:'=\`) {
		return false
	}
	first := s.lex(start)
	symbols := strings.ContainsAny(strings.Trim(value, "*?!;"), passwordSymbols)
	if first.size() > 2 && oneOf(s.at(first.end), "_-(") && !first.has(digit) && !symbols {
		return false // call_9XkT3b, Wi-Fi6E, f(x1)
	}
	product := strings.TrimRight(value, "0123456789?!")
	if word := s.word(product); word.is(release) && word.end == len(product) {
		return false // iOS17
	}
	changes := n.changes - 2*strings.Count(value, "-")
	random := (symbols || n.digits > 0) && changes >= 3 && changes*5 >= len(value)*2-2
	chosen := s.asks.login && symbols && n.digits > 0 && len(value) >= 8 && first.cue() == 0 // Temp#4821
	return (random || chosen || isWordAndYear(value, n)) && !s.ordinary(start, start+len(value))
}

// isWordAndYear reports whether a value is like Summer2024.
func isWordAndYear(value string, n charCounts) bool {
	return len(value) >= 8 && n.upper == 1 && isUpper(value[0]) && n.digits == 4 && n.changes == 1 &&
		year([]byte(value[len(value)-4:]))
}

// weighScrambles makes passwords of the scrambles in a text that speaks of
// logging in. Elsewhere one needs a symbol, and is still doubtful.
func (s *scanner) weighScrambles() {
	for _, sp := range s.scrambles {
		sp.doubtful = !s.asks.login
		if s.asks.login || strings.ContainsAny(s.text[sp.Start:sp.End], "!#$%^&*") {
			s.spans = append(s.spans, sp)
		}
	}
}
