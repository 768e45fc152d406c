// Package catalog is the list of a set's intents, and the files that it is kept in.
//
// What clustering finds is made of logged words and differs from one machine to
// the next, so it stays in the cache. Git holds two things, both in a form that
// merges: a file for each intent that a person decided on, and snapshots of the
// traffic's shares, which hold only words that were shown.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"goldset/internal/base/hint"
)

// ErrUnknownIntent means that no intent has a name.
var ErrUnknownIntent = errors.New("no such intent")

// Unnamed is the name, or the start of the name, of an intent that has no word to be called by.
const Unnamed = "unnamed"

// An Intent is one thing that users ask for.
type Intent struct {
	Name        string
	Description string
	Share       float64 // of the traffic
	Keywords    []string
	// Formerly are its earlier names, and those of the intents that it took in.
	// A case that has one of them belongs to it.
	Formerly []string
	Chosen   bool // a person named it
	Merged   bool // a person made it of several

	comment string
}

// Decided reports whether the intent holds a person's work, and so stays listed when it has no traffic.
func (i *Intent) Decided() bool { return i.Chosen || i.Description != "" || i.comment != "" }

// Names returns the intent's name, and then its former ones.
func (i *Intent) Names() []string { return append([]string{i.Name}, i.Formerly...) }

// Inherit adds to the intent's former names.
func (i *Intent) Inherit(names ...string) {
	all := slices.Concat(i.Formerly, names)
	slices.Sort(all)
	i.Formerly = slices.DeleteFunc(slices.Compact(all), func(name string) bool { return name == i.Name })
}

// absorb makes part a part of i.
func (i *Intent) absorb(part Intent) {
	i.Share += part.Share
	i.Description = cmp.Or(i.Description, part.Description)
	i.comment = cmp.Or(i.comment, part.comment)
	i.Keywords = Interleave(i.Keywords, part.Keywords)
	i.Chosen = i.Chosen || part.Chosen
	i.Merged = i.Merged || part.Merged
	i.Inherit(part.Names()...)
}

// A Catalog is a set's intents.
type Catalog struct {
	Settings
	Corpus  string         // in the cache: the id of the records that it was made from
	Records int            // exchanges that the shares were measured on
	Tools   map[string]int // how many of those called each tool
	Intents []Intent

	replaces []string // in a snapshot: the ids of those that it follows
}

// New returns the catalog of a set that has not been clustered.
func New() *Catalog { return &Catalog{Settings: Defaults, Tools: map[string]int{}} }

// Numbers returns, for each name and former name, the index of its intent.
func (c *Catalog) Numbers() map[string]int {
	numbers := make(map[string]int, len(c.Intents))
	for i, intent := range c.Intents {
		for _, name := range intent.Formerly {
			numbers[name] = i
		}
	}
	for i, intent := range c.Intents {
		numbers[intent.Name] = i
	}
	return numbers
}

// add lists an intent, or adds it to the one that has its name.
func (c *Catalog) add(intent Intent) {
	if i := slices.IndexFunc(c.Intents, func(i Intent) bool { return i.Name == intent.Name }); i >= 0 {
		c.Intents[i].absorb(intent)
	} else {
		c.Intents = append(c.Intents, intent)
	}
}

// ToolsByUse lists the tools, the most called first.
func (c *Catalog) ToolsByUse() []string {
	return slices.SortedFunc(maps.Keys(c.Tools), func(a, b string) int {
		return cmp.Or(cmp.Compare(c.Tools[b], c.Tools[a]), cmp.Compare(a, b))
	})
}

func (c *Catalog) find(name string) (Intent, error) {
	i, ok := c.Numbers()[name]
	if !ok {
		return Intent{}, hint.With(fmt.Errorf("%w: %q", ErrUnknownIntent, name), "`goldset intents` lists them")
	}
	return c.Intents[i], nil
}

// Rename gives an intent a name that later clusterings keep.
func (c *Catalog) Rename(old, name string) error {
	intent, err := c.find(old)
	if err := cmp.Or(err, checkName(name)); err != nil {
		return err
	}
	if other, err := c.find(name); err == nil && other.Name != intent.Name {
		return hint.With(fmt.Errorf("the name %q belongs to the intent %q", name, other.Name),
			"to join the two, run `goldset intents merge`")
	}
	c.apply(Intent{Name: name, Formerly: []string{intent.Name}, Chosen: true})
	return nil
}

// Merge makes one intent of several, for later clusterings too. It is called
// into, which is one of them, another intent to add them to, or a new name.
func (c *Catalog) Merge(into string, names ...string) error {
	if err := checkName(into); err != nil {
		return err
	}
	given := map[string]bool{}
	for _, name := range names {
		if _, err := c.find(name); err != nil {
			return err
		}
		given[name] = true
	}
	if _, err := c.find(into); err == nil {
		given[into] = true
	}
	if len(given) < 2 {
		return hint.With(errors.New("merging takes two intents or more"), "to change a name, run `goldset intents rename`")
	}
	c.apply(Intent{Name: into, Formerly: names, Chosen: true, Merged: true})
	return nil
}

// apply puts a decision in the place of every intent that has one of its names.
func (c *Catalog) apply(decision Intent) {
	numbers := c.Numbers()
	parts := map[int]bool{}
	for _, name := range decision.Names() {
		if i, ok := numbers[name]; ok {
			parts[i] = true
		}
	}
	whole := decision
	whole.Share, whole.Keywords = 0, nil
	all := c.Intents
	c.Intents = nil
	for i, intent := range all {
		if parts[i] {
			whole.absorb(intent)
		} else {
			c.Intents = append(c.Intents, intent)
		}
	}
	if len(whole.Keywords) == 0 {
		whole.Keywords = decision.Keywords
	}
	c.Intents = append(c.Intents, whole)
}

func checkName(name string) error {
	if name == "" || name != strings.TrimSpace(name) || len(name) > 200 || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q cannot name an intent: a name is one short line", name)
	}
	return nil
}

// Interleave joins ranked lists, so that the best of each come first.
func Interleave(lists ...[]string) []string {
	var all []string
	longest := 0
	for _, list := range lists {
		longest = max(longest, len(list))
	}
	for rank := range longest {
		for _, list := range lists {
			if rank < len(list) && !slices.Contains(all, list[rank]) {
				all = append(all, list[rank])
			}
		}
	}
	return all
}

// Namer returns a function that gives new intents names that differ from each other's and from the catalog's.
// A name that is taken gains a keyword, or else a number.
func (c *Catalog) Namer() func(Intent) string {
	taken := c.Numbers()
	tried := map[string]int{}
	claim := func(name string) bool {
		_, exists := taken[name]
		taken[name] = 0
		return !exists
	}
	return func(intent Intent) string {
		base := cmp.Or(intent.Name, Unnamed)
		if claim(base) {
			return base
		}
		for _, keyword := range intent.Keywords {
			if name := base + "-" + keyword; !strings.Contains(base, keyword) && claim(name) {
				return name
			}
		}
		for {
			tried[base]++
			if name := fmt.Sprintf("%s-%d", base, tried[base]+1); claim(name) {
				return name
			}
		}
	}
}
