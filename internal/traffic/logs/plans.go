package logs

import (
	"strings"
	"sync"
)

// maxRemembered bounds what is cached by name, since a log may never repeat one.
const maxRemembered = 4096

// knownKeys holds the first segment of every name that a shape looks for, folded.
var knownKeys = sync.OnceValue(func() map[string]bool {
	lists := []string{rowLists, testNames}
	for _, s := range shapes {
		lists = append(append(lists, strings.NewReplacer("+", " ", "|", " ").Replace(s.marks)), s.paths[:]...)
	}
	known := map[string]bool{}
	for name := range strings.FieldsSeq(strings.Join(lists, " ")) {
		known[head(name)] = true
	}
	return known
})

func head(path string) string {
	first, _, _ := strings.Cut(path, ".")
	return fold(first)
}

// planner remembers plans. Rows that differ only in keys that mean nothing share one.
type planner struct {
	last      *plan
	plans     map[string]*plan
	matters   map[string]bool
	signature []byte
}

func (p *planner) plan(members []node, mapped mapping) *plan {
	if p.last != nil && p.last.fits(members) {
		return p.last
	}
	if p.plans == nil || len(p.plans) > maxRemembered || len(p.matters) > maxRemembered {
		p.plans, p.matters = map[string]*plan{}, map[string]bool{}
	}
	p.signature = p.signature[:0]
	for i := range members {
		if key := members[i].key; p.keyMatters(key, mapped) {
			p.signature = append(p.signature, key...)
		}
		p.signature = append(p.signature, 0xff) // which no UTF-8 holds
	}
	p.last = p.plans[string(p.signature)]
	if p.last == nil {
		p.last = newPlan(members, mapped)
		p.plans[string(p.signature)] = p.last
	}
	return p.last
}

func (p *planner) keyMatters(key string, mapped mapping) bool {
	matters, ok := p.matters[key]
	if !ok {
		first := head(key)
		matters = knownKeys()[first] || columnNamed(key) != noSignal
		for _, path := range mapped {
			matters = matters || head(path) == first
		}
		p.matters[strings.Clone(key)] = matters
	}
	return matters
}
