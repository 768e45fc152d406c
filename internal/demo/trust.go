package demo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"goldset"
	"goldset/casefile"
)

// confirm has the oracle sign each contract, and commits one more case that nobody has signed.
func (r *run) confirm(context.Context) (err error) {
	batches := map[string]goldset.Confirmation{} // by contract
	confirmed := 0
	for _, c := range r.candidates {
		if contract := r.contractFor(c); contract != nil && !r.inGap(c) {
			key := fmt.Sprint(contract)
			batches[key] = goldset.Confirmation{IDs: append(batches[key].IDs, c.ID), Oracle: true, Add: contract}
			confirmed++
		}
	}
	for _, key := range slices.Sorted(maps.Keys(batches)) {
		if _, err := r.oracle.Unread(batches[key].IDs...); err != nil { // the oracle, too, must have had the text
			return err
		}
		if _, err := r.oracle.Confirm(batches[key]); err != nil {
			return err
		}
	}
	r.step("confirm", confirmed, "golden cases", "model-labelled, signed by an oracle key")
	r.unconfirmed, err = r.set.Add(casefile.Case{
		Input:      "can I return opened coffee?",
		Assertions: []casefile.Assertion{{Kind: casefile.MustMention, Value: "any time"}},
	})
	if err != nil {
		return err
	}
	return r.box.commitAll("Add a case")
}

func (r *run) split(context.Context) error {
	split, err := r.set.AssignRoles(true)
	if err == nil {
		r.step("roles", split.Counts[casefile.Holdout], "held out", "a locked split, by intent")
	}
	return err
}

func (r *run) export(context.Context) error {
	var suite bytes.Buffer
	exported, err := r.set.Export(&suite, goldset.ExportOptions{})
	if err != nil {
		return err
	}
	r.step("export", exported.Cases, "tests", "for promptfoo, from HEAD alone")
	leftOut := !bytes.Contains(suite.Bytes(), []byte(r.unconfirmed.ID))
	r.find("An unconfirmed case", "committed with a contract that nobody has signed",
		leftOut && exported.LeftOut.Candidates == 1,
		"%s", either(leftOut, "left out of the export, and counted", "exported as if it were golden"))
	return r.findHoldout(suite.Bytes())
}

// findHoldout looks for the locked cases in the list and in an exported suite. It also picks the case to show.
func (r *run) findHoldout(suite []byte) error {
	items, err := r.set.List()
	if err != nil {
		return err
	}
	holdout, shown := 0, 0
	for _, item := range items {
		if item.Role == casefile.Holdout {
			holdout++
			if item.Case != nil || bytes.Contains(suite, []byte(item.ID)) {
				shown++
			}
		} else if item.Golden && (r.Case == "" || item.Case.Input == escalation) {
			data, err := os.ReadFile(filepath.Join(r.box.repo, item.Path))
			if err != nil {
				return err
			}
			r.Case = string(data)
		}
	}
	_, err = r.set.Export(io.Discard, goldset.ExportOptions{SuiteOptions: goldset.SuiteOptions{Role: casefile.Holdout}})
	hidden := holdout > 0 && shown == 0 && errors.Is(err, goldset.ErrHoldoutLocked)
	r.find("A locked holdout", fmt.Sprintf("%d cases that must not be tuned against", holdout), hidden,
		"%s", either(hidden, "not listed or exported until someone records a reason", "open to anyone, with no record"))
	return nil
}

// forge edits the unconfirmed case's tier by hand, and commits it past the hooks.
func (r *run) forge(context.Context) error {
	path := filepath.Join(r.box.repo, r.unconfirmed.Path)
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	data = bytes.Replace(data, []byte(casefile.Unconfirmed), []byte(casefile.HumanConfirmed), 1)
	if err := errors.Join(os.WriteFile(path, data, 0o600), r.box.commitAll("Looks fine to me")); err != nil {
		return err
	}
	verification, err := r.set.Verify(goldset.VerifyOptions{})
	if verification == nil {
		return err
	}
	named := errors.Is(err, goldset.ErrGateFailed) &&
		slices.ContainsFunc(verification.Problems, func(p goldset.Problem) bool { return p.ID == r.unconfirmed.ID })
	var suite bytes.Buffer
	_, err = r.set.Export(&suite, goldset.ExportOptions{})
	refused := named && errors.Is(err, goldset.ErrGateFailed) && suite.Len() == 0
	r.find("A forged confirmation", "trust_tier edited by hand, and committed", refused,
		either(refused, "verify names %s, and export writes nothing", "%s got past the gate"), "case "+r.unconfirmed.ID)
	return nil
}
