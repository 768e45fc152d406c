package traffic

import (
	"bytes"
	"cmp"
	"slices"

	"goldset/casefile"
	"goldset/internal/base/files"
	"goldset/internal/base/parallel"
	"goldset/internal/traffic/corpus"
	"goldset/internal/traffic/logs"
	"goldset/internal/traffic/redact"
)

// rewriteRecords redacts the cache again, unless it has been through this redactor and nothing else is asked.
func (p *pass) rewriteRecords() error {
	records, err := p.openRecords()
	if err != nil {
		return err
	}
	fingerprint := p.redactor.Fingerprint()
	if records.Len() == 0 || records.Fingerprint() == fingerprint && p.allowed == "" && len(p.late) == 0 {
		return nil
	}
	redactShare := p.redactor.Records
	if records.Fingerprint() == p.settled {
		redactShare = p.redactor.Revise
	}
	done, total := 0, records.Len()
	p.Redacted.Records, err = records.Rewrite(fingerprint, func(batch []logs.Record) ([]redact.Clean, error) {
		clean := inShares(p.restore(batch), redactShare)
		for i := range clean {
			if late, found := p.late[done+i]; found {
				copy(clean[i:], p.hideLate(late))
			}
		}
		done += len(batch)
		p.progress("Redacting again", done, total)
		if err := p.redactor.Err(); err != nil {
			return nil, err
		}
		// The old text, and so the old id, is gone once the rewrite ends.
		return clean, p.follow(batch, clean)
	})
	return err
}

// inShares shares whole conversations out among the processors.
func inShares(batch []logs.Record, redactShare func([]logs.Record) []redact.Clean) []redact.Clean {
	const share = 512
	starts := []int{0}
	for i := range batch {
		if !batch[i].Continues && i-starts[len(starts)-1] >= share {
			starts = append(starts, i)
		}
	}
	starts = append(starts, len(batch))
	clean := make([]redact.Clean, len(batch))
	parallel.For(len(starts)-1, func(i int) { copy(clean[starts[i]:], redactShare(batch[starts[i]:starts[i+1]])) })
	return clean
}

// hideLate hides a conversation's late values, and notes them for the items that were made from it.
func (p *pass) hideLate(late lateValues) []redact.Clean {
	for i := range late.turns {
		if id := p.madeFrom(&late.turns[i]); id != "" {
			p.knownIn[id] = late.values
		}
	}
	return p.redactor.Knowing(late.values).Revise(late.turns)
}

// restore puts the allowed value back, and notes how to do that in the candidates made from these records.
func (p *pass) restore(batch []logs.Record) []logs.Record {
	if p.allowed == "" {
		return batch
	}
	restored := make([]logs.Record, 0, len(batch))
	for turns := range logs.Conversations(batch) {
		restore := p.redactor.Restorer(turns, p.allowed)
		if restore == nil {
			restored = append(restored, turns...)
			continue
		}
		for i := range turns {
			if id := p.madeFrom(&turns[i]); id != "" {
				p.restorers[id] = restore
			}
		}
		restored = append(restored, logs.EditTexts(turns, func(conversations [][]logs.Text) {
			for _, text := range conversations[0] {
				*text.Value = restore(*text.Value)
			}
		})...)
	}
	return restored
}

// madeFrom returns the id of the case that was made from a record, or "".
// Someone else who asked the same has the same id, so the source decides.
func (p *pass) madeFrom(r *logs.Record) string {
	derived := r.Case().ID
	for _, id := range []string{derived, p.aliases[derived]} {
		item := p.items[id]
		if item == nil || item.Case == nil {
			continue
		}
		c := item.Case
		unnamed := r.ID == "" || c.Source.Entry == ""
		if unnamed && (c.Suggestion == r.Output || c.Suggestion == "") || !unnamed && c.Source.Entry == r.ID {
			return id
		}
	}
	return ""
}

// follow carries what was decided about each turn over to its new id, and notes what was made from forgotten ones.
func (p *pass) follow(batch []logs.Record, clean []redact.Clean) error {
	aliases, forgotten := len(p.aliases), p.forgottenRecords
	changed := false // in this turn or an earlier one
	for i := range batch {
		old, now := &batch[i], clean[i].Record()
		if clean[i].Forgotten() {
			p.noteForgotten(old)
			continue
		}
		if !old.Continues {
			changed = !slices.EqualFunc(old.History, now.History, casefile.Turn.Equal)
		}
		changed = changed || !sameExchange(old, &now)
		if !changed || len(p.items)+len(p.rejected) == 0 {
			continue
		}
		if err := p.move(old.Case().ID, now.Case().ID); err != nil {
			return err
		}
	}
	if p.forgottenRecords > forgotten {
		if err := p.state.write(p.Workspace); err != nil {
			return err
		}
	}
	if len(p.aliases) == aliases {
		return nil
	}
	return p.Workspace.SetAliases(p.aliases)
}

func sameExchange(a, b *logs.Record) bool {
	return slices.EqualFunc(a.Turns(), b.Turns(), casefile.Turn.Equal) &&
		slices.Equal(a.Context, b.Context) && bytes.Equal(a.Vars, b.Vars)
}

// shortestOwnText keeps a forgotten "yes" from erasing every row of a deck that says so.
const shortestOwnText = 12

func (p *pass) noteForgotten(r *logs.Record) {
	p.forgottenRecords++
	for _, text := range []string{r.Input, r.Output} {
		if len(text) >= shortestOwnText {
			p.state.ErasedTexts[textDigest(text)] = true
		}
	}
	if id := p.madeFrom(r); id != "" {
		p.state.Erased[id] = true
	}
}

// spareSharedTexts takes what other customers said or were told too out of the erased texts.
func (p *pass) spareSharedTexts(records *corpus.Corpus) error {
	if len(p.state.ErasedTexts) == 0 {
		return nil
	}
	return records.Records(func(_ int, r logs.Record) error {
		delete(p.state.ErasedTexts, textDigest(r.Input))
		delete(p.state.ErasedTexts, textDigest(r.Output))
		return nil
	})
}

// move gives a conversation's new id the case or the rejection that its old one had.
func (p *pass) move(from, to string) error {
	id := cmp.Or(p.aliases[from], from)
	switch {
	case from == to || p.isCase(to) || p.rejected[to]:
	case p.isCase(id):
		p.aliases[to] = id
	case p.rejected[id]:
		p.rejected[to] = true
		p.Rejections++
		return files.Write(p.Workspace.Repo.File(p.Workspace.RejectionPath(to)), nil)
	}
	return nil
}
