package meaning

// reach is how many phrases a cursor sees on each side, which keeps reading linear.
const reach = 24

// cursor walks away from a mention, a phrase at a time, as far as the sentence
// goes. A step that cannot be taken gives a lost cursor, which is nothing, so
// steps can be chained and the result tested once.
type cursor struct {
	roles          []role
	at, step, left int
}

func (c cursor) role() role {
	switch {
	case c.roles == nil:
		return 0
	case c.at < 0 || c.at >= len(c.roles) || c.left < 0:
		return edge
	}
	return c.roles[c.at]
}

func (c cursor) is(r role) bool { return c.role()&r != 0 }

func (c cursor) found() bool { return c.roles != nil }

func (c cursor) next() cursor {
	if c.is(edge) {
		return cursor{}
	}
	return c.advance()
}

func (c cursor) advance() cursor {
	c.at, c.left = c.at+c.step, c.left-1
	for passed := 0; c.is(inner); passed++ {
		c.at += c.step
		if passed == reach {
			c.left = -1
		}
	}
	return c
}

// over steps over a phrase that must be there.
func (c cursor) over(r role) cursor {
	if !c.is(r) {
		return cursor{}
	}
	return c.next()
}

// maybe steps over a phrase if it is there.
func (c cursor) maybe(r role) cursor {
	if !c.is(r) {
		return c
	}
	return c.next()
}

// skip steps over any number of such phrases.
func (c cursor) skip(r role) cursor {
	for c.is(r) {
		c = c.next()
	}
	return c
}

// seek goes to the nearest wanted phrase, unless one that stops it comes first.
func (c cursor) seek(want, stop role) cursor {
	for c.found() && !c.is(want) {
		if c.is(stop) {
			return cursor{}
		}
		c = c.next()
	}
	return c
}

// sees reports whether seek finds anything.
func (c cursor) sees(want, stop role) bool { return c.seek(want, stop).found() }

// within lets the cursor pass only so many more phrases.
func (c cursor) within(phrases int) cursor {
	c.left = min(c.left, phrases)
	return c
}

// last goes to the final phrase before the sentence's edge.
func (c cursor) last() cursor {
	for c.found() && !c.next().is(edge) {
		c = c.next()
	}
	return c
}

// mention is some words of a sentence, seen from inside.
type mention struct{ before, after cursor }

func mentionAt(roles []role, start, end int) mention {
	return mention{
		before: cursor{roles, start, -1, reach}.advance(),
		after:  cursor{roles, end - 1, 1, reach}.advance(),
	}
}

var markRoles = map[string]role{
	".": edge, "!": edge, ";": edge, "\n": edge, "?": edge | question,
	",": comma, ":": colon, "(": opening, ")": closing, "~~": strike, "~": strike, "→": arrow, listItem: inner,
}

// rolesOf gives each token its role. A phrase's role is on its first token.
func rolesOf(tokens []Token) []role {
	roles := make([]role, len(tokens))
	for i := 0; i < len(tokens); {
		r, length := longestCue(tokens, i)
		switch t := &tokens[i]; {
		case t.is("\n") && i > 0 && (tokens[i-1].is(":") || roles[i-1] == inner && tokens[i-1].Kind == Mark):
			r = inner // a label's value may stand on the next line
		case t.Kind == Mark:
			r = markRoles[t.Text]
		case r == or && i > 0 && tokens[i-1].is(".") && t.Text != "either":
			roles[i-1] = comma // "It is Premium. Or maybe Gold."
		case r == 0 || isPartOfName(tokens, i, r):
			r, length = content, 1
		}
		roles[i] = r
		for j := 1; j < length; j++ {
			roles[i+j] = inner
		}
		i += max(length, 1)
	}
	return roles
}

// isPartOfName tells the May of "in May", and the No of "No. 5", from the cues that are spelled the same.
func isPartOfName(tokens []Token, i int, r role) bool {
	t, before := &tokens[i], tokenAt(tokens, i-1)
	if r&nounNegation != 0 && tokenAt(tokens, i+1).is(".") && tokenAt(tokens, i+2).Kind == Number {
		return true
	}
	if t.Text == "n" || t.Text == "o" {
		return t.Capital && before.Kind != Mark
	}
	return r&(ability|future) != 0 && t.Capital && before.Kind == Word && (t.Text == "may" || t.Text == "will")
}
