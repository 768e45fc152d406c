package main

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"goldset"
	"goldset/casefile"
	"goldset/internal/base/display"
)

type addOptions struct {
	casefile.Case
	vars map[string]json.RawMessage
}

func newAddCommand(a *app) *cobra.Command {
	opts := addOptions{vars: map[string]json.RawMessage{}}
	cmd := &cobra.Command{
		Use:   "add --input TEXT [--must-claim TEXT]...",
		Short: "Write a new candidate by hand",
		Long:  "Write a new, unconfirmed case to cases/. Its text is redacted first. Nothing is committed.",
		Example: `  goldset add --input "can I still cancel?" --context "An order can be cancelled until it ships." \
    --var plan=pro --must-claim "you can cancel" --good "Yes, you can cancel it." --bad "No, it is too late."`,
		Args: cobra.NoArgs,
		RunE: a.withSet(func(set *goldset.Set, _ []string) error { return runAdd(a, set, opts) }),
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Input, "input", "", "the `TEXT` that the user says")
	flags.Func("context", "the `TEXT` of a retrieved document; repeat for more", opts.addDocument)
	flags.Func("var", "another input of the application, as `NAME=TEXT`; repeat for more", opts.addVar)
	flags.Func("vars", "the same as a `JSON` object, for values that are not text", opts.addVars)
	flags.Func("good", "the `TEXT` of an answer that the contract must pass", opts.exampleAdder(true))
	flags.Func("bad", "the `TEXT` of an answer that the contract must fail", opts.exampleAdder(false))
	flags.StringVar(&opts.Intent, "intent", "", "the `NAME` of the intent that it belongs to")
	flags.StringArrayVar(&opts.Tags, "tag", nil, "a `NAME` to find it by; repeat for more")
	flags.StringVar(&opts.Note, "note", "", "`TEXT` for other reviewers, such as where the expected answer comes from")
	assertionFlags(cmd, &opts.Assertions)
	_ = cmd.MarkFlagRequired("input")
	return a.jsonFlag(cmd)
}

func runAdd(a *app, set *goldset.Set, opts addOptions) error {
	if len(opts.vars) > 0 {
		opts.Vars, _ = json.Marshal(opts.vars) // each value is JSON already
	}
	item, err := set.Add(opts.Case)
	if err != nil {
		return err
	}
	defer a.note("Next: goldset confirm %s", item.ID)
	for _, fault := range item.Case.Faults() {
		a.note("Warning: it cannot be confirmed yet, since %s.", fault.Detail)
	}
	return a.report(map[string]string{"id": item.ID, "path": item.Path}, func() {
		a.printf("Added %s as %s", item.ID, display.Text(item.Path))
	})
}

func (o *addOptions) addDocument(text string) error {
	o.Context = append(o.Context, casefile.Document{Text: text})
	return nil
}

func (o *addOptions) addVar(pair string) error {
	name, value, found := strings.Cut(pair, "=")
	if !found || name == "" {
		return errors.New("want NAME=TEXT")
	}
	o.vars[name] = casefile.AppendString(nil, value)
	return nil
}

func (o *addOptions) addVars(object string) error {
	if json.Unmarshal([]byte(object), &o.vars) != nil || o.vars == nil {
		return errors.New(`want a JSON object, such as {"seats": 3}`)
	}
	return nil
}

func (o *addOptions) exampleAdder(good bool) func(string) error {
	return func(answer string) error {
		o.Examples = append(o.Examples, casefile.Example{Good: good, Result: casefile.Result{Output: answer}})
		return nil
	}
}
