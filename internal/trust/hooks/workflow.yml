# Fails unless every golden case is backed by a reviewer's signature, and no new commit holds personal data.
# Make this job a required check, and protect the branch and this file.
name: <% .Name %>

on:
  pull_request:
  merge_group:
  push:

permissions:
  contents: read

env:
  # The git URL of goldset's source, optionally followed by # and a tag or commit.
  GOLDSET_SOURCE: <% .Source %>
  GOLDSET_WORKSPACE: <% .Workspace %>
  # Optional: a repository variable with the pin that "goldset status" prints.
  GOLDSET_PIN: ${{ vars.GOLDSET_PIN }}

jobs:
  verify:
    runs-on: ubuntu-latest
    if: ${{ !github.event.deleted }}
    steps:
<% template "prepare" %>

      - name: Summarise what changed
        if: env.GOLDSET_BASE
        run: goldset --workspace "$GOLDSET_WORKSPACE" diff "$GOLDSET_BASE" HEAD --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Verify
        if: ${{ !cancelled() }}
        run: goldset --workspace "$GOLDSET_WORKSPACE" verify --annotate --base "${GOLDSET_BASE:-}"
<%- if .Command %>

  # Fails if the program does worse on the golden cases than it did at the base, by more than chance.
  run:
    runs-on: ubuntu-latest
    needs: verify
    env:
      PROGRAM: <% .Command %>
    steps:
<% template "prepare" %>

      # Install your program's dependencies here, and give the two steps below its secrets.

      - name: Run the base's program
        if: env.GOLDSET_BASE
        run: |
          git restore --source="$GOLDSET_BASE" -- . ":(exclude,literal)$GOLDSET_WORKSPACE/.goldset"
          goldset --workspace "$GOLDSET_WORKSPACE" run --exec "$PROGRAM" --repeat 3 --out "$RUNNER_TEMP/base.jsonl" || :
          git restore -- .

      - name: Run this program
        run: |
          against=(--min-pass-rate 0.6)
          if [ -s "$RUNNER_TEMP/base.jsonl" ]; then against=(--baseline "$RUNNER_TEMP/base.jsonl" --allow-noise); fi
          goldset --workspace "$GOLDSET_WORKSPACE" run --exec "$PROGRAM" --repeat 3 "${against[@]}" \
            --junit "$RUNNER_TEMP/goldset.xml" --summary "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: goldset-junit
          path: ${{ runner.temp }}/goldset.xml
<%- end %>
<%- define "prepare" %>      - uses: actions/checkout@v5

      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false

      - name: Install goldset
        run: |
          : "${GOLDSET_SOURCE:?set the repository variable GOLDSET_SOURCE to the git URL of goldset}"
          url=${GOLDSET_SOURCE%%#*}
          ref=HEAD
          if [ "$url" != "$GOLDSET_SOURCE" ]; then ref=${GOLDSET_SOURCE#*#}; fi
          git init --quiet "$RUNNER_TEMP/goldset"
          cd "$RUNNER_TEMP/goldset"
          git fetch --quiet --depth=1 -- "$url" "$ref"
          git checkout --quiet FETCH_HEAD
          go build -trimpath -o "$RUNNER_TEMP/bin/goldset" ./cmd/goldset
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      - name: Fetch the base and the history
        env:
          BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        run: |
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
            git fetch --quiet --no-tags --unshallow --filter=blob:none origin "$(git rev-parse HEAD)"
          fi
          # A new branch or tag has an all-zero base. Its base is then where it left the default branch.
          if [ -z "${BASE//0/}" ] && git fetch --quiet --no-tags origin "refs/heads/$DEFAULT_BRANCH"; then
            BASE=$(git merge-base FETCH_HEAD HEAD) || :
          fi
          if [ -n "${BASE//0/}" ]; then
            git cat-file -e "$BASE^{commit}" || git fetch --quiet --no-tags origin "$BASE"
            echo "GOLDSET_BASE=$BASE" >> "$GITHUB_ENV"
          fi
<%- end %>
