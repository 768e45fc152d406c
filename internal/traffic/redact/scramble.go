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
	inside := func(c byte) bool { return c > ' ' && c < 0x7f && c != '"' && c != '`' }
	start, end := t.start, t.end
	for inside(s.at(start-1)) && t.start-start <= 32 {
		start--
	}
	for inside(s.at(end)) && end-t.end <= 32 {
		end++
	}
	if s.judged = end; end-start < 6 {
		return
	}
	value := strings.TrimRight(s.text[start:end], ".,:;'")
	if len(value) > 2 && (value[0] == '\'' || value[0] == '(' && value[len(value)-1] == ')') {
		start, value = start+1, strings.TrimSuffix(value[1:], ")")
	}
	n := count(value)
	if len(value) < 6 || len(value) > 32 || n.lower == 0 || n.upper == 0 || strings.ContainsAny(value, `./,:'=\`) {
		return
	}
	symbols := strings.ContainsAny(strings.Trim(value, "*?!;"), passwordSymbols)
	changes := n.changes - 2*strings.Count(value, "-")
	if first := s.lex(start); first.size() > 2 && oneOf(s.at(first.end), "_-(") && !first.has(digit) && !symbols {
		return // call_9XkT3b, Wi-Fi6E, f(x1)
	}
	if product := (reader{s.lexicon, strings.TrimRight(value, "0123456789?!")}); product.lex(0).is(release) && product.lex(0).end == len(product.text) {
		return // iOS17
	}
	random := (symbols || n.digits > 0) && changes >= 3 && changes*5 >= len(value)*2-2
	chosen := s.login && symbols && n.digits > 0 && len(value) >= 8 && s.lex(start).cue == 0                                               // Temp#4821
	dated := n.upper == 1 && isUpper(value[0]) && n.digits == 4 && n.changes == 1 && len(value) >= 8 && year([]byte(value[len(value)-4:])) // Summer2024
	if (random || chosen || dated) && !s.ordinary(start, start+len(value)) {
		s.scrambles = append(s.scrambles, span{Finding: Finding{Password, start, start + len(value)}})
	}
}

// weighScrambles makes passwords of the scrambles in a text that speaks of
// logging in. Elsewhere one needs a symbol, and is still doubtful.
func (s *scanner) weighScrambles() {
	for _, sp := range s.scrambles {
		if sp.doubtful = !s.login; s.login || strings.ContainsAny(s.text[sp.Start:sp.End], "!#$%^&*") {
			s.spans = append(s.spans, sp)
		}
	}
}
