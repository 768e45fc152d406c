package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"goldset/internal/base/hint"
)

// ErrUnknownIntent means that no intent has a name.
var ErrUnknownIntent = errors.New("no such intent")

// An Intent is one thing that users ask for.
type Intent struct {
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Share       float64  `json:"share"` // of the traffic
	Keywords    []string `json:"keywords"`
	// Formerly are its earlier names, and those of the intents that it took in.
	// A case that has one of them belongs to it.
	Formerly []string `json:"formerly,omitempty"`
	Chosen   bool     `json:"-"` // a person named it
	Merged   bool     `json:"-"` // a person made it of several

	comment string
}

// A Catalog is the committed list of intents. It holds no record's text.
type Catalog struct {
	Granularity float64
	Method      Method
	Records     int // exchanges that the shares were measured on
	Intents     []Intent
}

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

func (c *Catalog) find(name string) (int, error) {
	i, ok := c.Numbers()[name]
	if !ok {
		return 0, hint.With(fmt.Errorf("%w: %q", ErrUnknownIntent, name), "`goldset intents` lists them")
	}
	return i, nil
}

// Rename gives an intent a name that later clusterings keep.
func (c *Catalog) Rename(old, name string) error {
	i, err := c.find(old)
	if err != nil {
		return err
	}
	if err := checkName(name); err != nil {
		return err
	}
	if other, taken := c.Numbers()[name]; taken && other != i {
		return hint.With(fmt.Errorf("the name %q belongs to the intent %q", name, c.Intents[other].Name),
			"to join the two, run `goldset intents merge`")
	}
	c.Intents[i].rename(name)
	return nil
}

func (i *Intent) rename(name string) {
	i.Name, i.Formerly, i.Chosen = name, append(i.Formerly, i.Name), true
	i.tidy()
}

func (i *Intent) tidy() {
	slices.Sort(i.Formerly)
	i.Formerly = slices.DeleteFunc(slices.Compact(i.Formerly), func(name string) bool { return name == i.Name })
}

func checkName(name string) error {
	if name == "" || name != strings.TrimSpace(name) || len(name) > 200 || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q cannot name an intent: a name is one short line", name)
	}
	return nil
}

// Merge makes one intent of several, for later clusterings too. It is called
// into, which is one of them, another intent to add them to, or a new name.
func (c *Catalog) Merge(into string, names ...string) error {
	if _, exists := c.Numbers()[into]; exists {
		names = append([]string{into}, names...)
	} else if err := checkName(into); err != nil {
		return err
	}
	var parts []int
	for _, name := range names {
		i, err := c.find(name)
		if err != nil {
			return err
		}
		if !slices.Contains(parts, i) {
			parts = append(parts, i)
		}
	}
	if len(parts) < 2 {
		return hint.With(errors.New("merging takes two intents or more"), "to change a name, run `goldset intents rename`")
	}
	whole := &c.Intents[parts[0]]
	keywords := [][]string{whole.Keywords}
	for _, i := range parts[1:] {
		part := &c.Intents[i]
		whole.Share += part.Share
		whole.Description = cmp.Or(whole.Description, part.Description)
		whole.Formerly = append(append(whole.Formerly, part.Name), part.Formerly...)
		keywords, part.Name = append(keywords, part.Keywords), ""
	}
	whole.Keywords, whole.Merged = interleave(keywords), true
	whole.rename(into)
	c.Intents = slices.DeleteFunc(c.Intents, func(i Intent) bool { return i.Name == "" })
	return nil
}

// interleave joins ranked lists, so that the best of each come first.
func interleave(lists [][]string) []string {
	var all []string
	for rank, more := 0, true; more; rank++ {
		more = false
		for _, list := range lists {
			if rank < len(list) {
				if more = true; !slices.Contains(all, list[rank]) {
					all = append(all, list[rank])
				}
			}
		}
	}
	return all
}
