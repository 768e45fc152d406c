package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"goldset"
)

const timeLayout = "2006-01-02 15:04"

func newAuditCommand(a *app) *cobra.Command {
	return a.jsonFlag(&cobra.Command{
		Use:   "audit [ID]",
		Short: "List who confirmed, changed, revoked or inspected what",
		Long: `List what was done to the set, or to one case, oldest first. Times are in UTC.

RECORD is the signature on goldset's own receipt, which survives a squash or a
rebase. Without one, WHO is only the commit's author, as they named themselves.`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.withSet(func(set *goldset.Set, args []string) error {
			events, err := set.Audit(optional(args, 0))
			if err != nil {
				return err
			}
			return a.report(events, func() {
				rows := [][]string{{"WHEN", "WHO", "DID", "TO", "RECORD", "COMMIT", "COMMIT SIGNATURE", "DETAIL"}}
				for _, e := range events {
					rows = append(rows, []string{
						e.Time.Format(timeLayout), e.By, e.Action.Label(), cmp.Or(e.ID, "-"), e.Signature.State,
						e.Commit[:12], e.CommitSignature.String(), e.Detail,
					})
				}
				a.table(rows)
			})
		}),
	})
}
