# shellcheck shell=bash
# Measures rescues, claims and false passes with the real NLI model.
(cd / && "$TOOLS/goldset-pull" models pull nli)
GOLDSET_NLI=1 go test -count=1 -v -run TestRescueWithTheRealModel ./scenarios
GOLDSET_NLI=1 go test -count=1 -v -run TestAgreementWithTheRealModel ./internal/meaning
