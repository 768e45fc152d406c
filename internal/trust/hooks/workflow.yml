# Fails unless every golden case is backed by a reviewer's signature.
# Make this job a required check, and protect the branch and this file.
name: NAME_HERE

on:
  pull_request:
  merge_group:
  push:

permissions:
  contents: read

env:
  # The git URL of goldset's source, optionally followed by # and a tag or commit.
  GOLDSET_SOURCE: SOURCE_HERE
  GOLDSET_WORKSPACE: WORKSPACE_HERE
  # Optional: a repository variable with the pin that "goldset status" prints.
  GOLDSET_PIN: ${{ vars.GOLDSET_PIN }}

jobs:
  verify:
    runs-on: ubuntu-latest
    if: ${{ !github.event.deleted }}
    steps:
      - uses: actions/checkout@v5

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
        run: |
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then
            git fetch --quiet --no-tags --unshallow --filter=blob:none origin "$(git rev-parse HEAD)"
          fi
          # A new branch or tag has an all-zero base. Its own history is the anchor then.
          if [ -n "${BASE//0/}" ]; then
            git cat-file -e "$BASE^{commit}" || git fetch --quiet --no-tags origin "$BASE"
            echo "GOLDSET_BASE=$BASE" >> "$GITHUB_ENV"
          fi

      - name: Summarise what changed
        if: env.GOLDSET_BASE
        run: goldset --workspace "$GOLDSET_WORKSPACE" diff "$GOLDSET_BASE" HEAD --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: Verify
        if: ${{ !cancelled() }}
        run: goldset --workspace "$GOLDSET_WORKSPACE" verify --annotate --base "${GOLDSET_BASE:-}"
