# shellcheck shell=bash
# Loads each export with the Python package that it is for, and hands a suite to muteval.
if [ ! -x "$TOOLS/runners/bin/muteval" ]; then
  python3 -m venv "$TOOLS/runners"
  # Inspect imports a module that agent-client-protocol 1 no longer has.
  "$TOOLS/runners/bin/pip" install --quiet deepeval==4.3.1 inspect-ai==0.3.285 'agent-client-protocol<1' \
    langfuse==5.0.4 langsmith==0.14.17 openai 'muteval[promptfoo]==0.12.0'
fi
PATH="$TOOLS/runners/bin:$PATH" go test -count=1 -tags extended -run 'TestRunners|TestMuteval' \
  ./internal/suite/export ./cmd/goldset
