package mining

import (
	"errors"
	"os"
	"slices"
	"strings"

	"goldset/internal/mining/catalog"
	"goldset/internal/mining/cluster"
	"goldset/internal/mining/vectors"
	"goldset/internal/traffic"
	"goldset/internal/traffic/logs"
	"goldset/internal/workspace"
)

// Forget follows a change of redaction. It deletes all that was derived from the
// records. From the intents, and from the cases' names for them, it takes each word
// of the masked values, each word that is now hidden, and each keyword that no
// record holds any more. shared is whether that changed a file outside the cache and the inbox.
func Forget(ws *workspace.Workspace, c traffic.Change) (shared bool, err error) {
	if err := errors.Join(os.RemoveAll(derived(ws)), catalog.Migrate(ws)); err != nil {
		return false, err
	}
	masked := cluster.KeywordsIn(strings.Join(c.Values, "\n"))
	vanished, err := absentFrom(c.Records, catalog.LocalKeywords(ws, c.FormerID))
	if err != nil {
		return false, err
	}
	e := catalog.Eraser{Redact: c.Redactor.Text, Typed: func(word string) bool { return holdsAny(word, masked) }}
	verdicts := map[string]bool{}
	e.Logged = func(word string) bool {
		if _, judged := verdicts[word]; !judged {
			verdicts[word] = e.Typed(word) || holdsAny(word, vanished) || e.Redact(word) != word
		}
		return verdicts[word]
	}
	before, err := catalog.Load(ws)
	if err != nil {
		return false, err
	}
	// The cases go first: which keywords have vanished is known only while the catalog has them.
	inCases, err := eraseInCases(ws, e, before, len(c.Values) > 0)
	if err != nil {
		return inCases, err
	}
	shared, err = catalog.Erase(ws, e)
	return shared || inCases, err
}

// holdsAny reports whether a word is one of the keywords or, in a script without spaces, has one in it.
func holdsAny(word string, keywords []string) bool {
	word = strings.ToLower(word)
	return slices.ContainsFunc(keywords, func(keyword string) bool {
		return word == keyword || vectors.Unspaced(word) && strings.Contains(word, keyword)
	})
}

// absentFrom returns the keywords that no user's message holds.
func absentFrom(records cluster.Records, keywords []string) ([]string, error) {
	missing := map[string]bool{}
	for _, keyword := range keywords {
		missing[keyword] = true
	}
	look := func(text string) {
		for _, word := range cluster.KeywordsIn(vectors.Searched(text)) {
			delete(missing, word)
		}
	}
	errAllFound := errors.New("every keyword was found")
	err := records.Since(0, func(_ int, r logs.Record) error {
		if len(missing) == 0 {
			return errAllFound
		}
		look(r.Input)
		for i := 0; i < len(r.History) && !r.Continues; i++ {
			look(r.History[i].Content)
		}
		return nil
	})
	if err != nil && !errors.Is(err, errAllFound) {
		return nil, err
	}
	return slices.DeleteFunc(keywords, func(keyword string) bool { return !missing[keyword] }), nil
}

// eraseInCases changes a case outside the inbox only if asked to: a mere change of rules leaves those to `mask`.
func eraseInCases(ws *workspace.Workspace, e catalog.Eraser, c *catalog.Catalog, all bool) (shared bool, err error) {
	items, err := ws.Items()
	if err != nil {
		return false, err
	}
	numbers := c.Numbers()
	for _, item := range items {
		i, listed := numbers[item.Intent]
		mined := listed && (!c.Intents[i].Chosen || c.Intents[i].Name != item.Intent) || !listed && item.InInbox
		name := e.Name(item.Intent, !mined)
		if name != item.Intent && item.IsCase() && (all || item.InInbox) {
			_, failed := ws.Save(item, withIntent(item.Case, name))
			err = errors.Join(err, failed)
			shared = shared || !item.InInbox
		}
	}
	return shared, err
}
