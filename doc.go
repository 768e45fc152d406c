// Package goldset turns an LLM product's logs into a regression set that lives
// as YAML files in a git repository.
//
// A logged output may be wrong, so goldset never takes one as the expectation.
// It proposes candidates; a person, or a trusted oracle, says what a good answer
// must hold and signs that. Only then is a case golden.
//
// # A whole run
//
// [Init] makes a set, or [Open] finds one. Then:
//
//   - [Set.Ingest] reads logs and stores them, redacted, in a cache that git ignores.
//   - [Set.Cluster] groups that traffic into intents.
//   - [Set.Select] writes the records most worth a person's time to the inbox.
//   - [Set.Import] does the same with tests that a team already has.
//   - [Set.Suggest] offers assertions, and [Set.Lint] tests a contract.
//   - [Set.Confirm] adds assertions, signs the cases and commits them.
//   - [Set.AssignRoles] splits them into dev, regression and holdout.
//   - [Set.Run] plays the golden cases of HEAD against a system, and judges it.
//   - [Set.Export] writes them for another runner, and [Set.Check] judges its results.
//
// [Set.Verify] is the gate on its own, for CI. It needs no key and no network.
// Package casefile defines a case and its assertions, and package report the larger results.
//
// # Errors
//
// Test for the sentinel errors with [errors.Is]. [ErrGateFailed],
// [ErrNothingGolden] and [ErrCheckFailed] mean that the set or a run was found
// wanting; any other error means that the call could not be carried out.
// [Hint] returns what a person can do about one.
//
// The git and ssh-keygen programs must be on the PATH.
package goldset
