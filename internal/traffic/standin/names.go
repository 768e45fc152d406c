package standin

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"goldset/casefile"
)

// namePart says how much of a person's name a placeholder hides.
type namePart uint8

const (
	wholeName namePart = iota
	givenName
	familyName
)

// A name is a part if a key says so, or if it stands beside another.
var (
	keyedName = sync.OnceValue(func() *regexp.Regexp {
		const key = `(?:(first|given|middle|fore)|last|family|sur)[ _-]?name`
		return regexp.MustCompile(`(?i:` + key + `)[\\"'*: =]{1,8}\[NAME_(\d+)\]`)
	})
	keyedPostcode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:zip|post(?:al)?)(?i:[ _-]?code)?(?: is)?[\\"'*: =]{1,8}\[ADDRESS_(\d+)\]`)
	})
	pairedNames = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[NAME_(\d+)\] \[NAME_(\d+)\]`) })
)

func (v *Values) fillerOf(c *casefile.Case) filler {
	parts, postcodes := map[int]namePart{}, map[int]bool{}
	note := func(number string, part namePart) {
		if n, err := strconv.Atoi(number); err == nil && parts[n] == wholeName {
			parts[n] = part
		}
	}
	for _, text := range textsOf(c) {
		if strings.Contains(text, "[ADDRESS_") {
			for _, m := range keyedPostcode().FindAllStringSubmatch(text, -1) {
				n, _ := strconv.Atoi(m[1]) // a number too long is that of no placeholder
				postcodes[n] = true
			}
		}
		if !strings.Contains(text, "[NAME_") {
			continue
		}
		for _, m := range keyedName().FindAllStringSubmatch(text, -1) {
			if m[1] != "" {
				note(m[2], givenName)
			}
			note(m[2], familyName)
		}
		for _, m := range pairedNames().FindAllStringSubmatch(text, -1) {
			note(m[1], givenName)
			note(m[2], familyName)
		}
	}
	return filler{v, parts, postcodes}
}
