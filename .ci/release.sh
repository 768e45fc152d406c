# shellcheck shell=bash
# Builds all six archives, then uses goldset as someone would who has no checkout and an empty home folder.
conda_install goreleaser goreleaser
# In a checkout with no remote, GoReleaser would leave the commit out of the version.
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=remote.origin.url GIT_CONFIG_VALUE_0=$PWD \
  goreleaser release --snapshot --clean --parallelism 2 2>&1 | tail -n 5
[ "$(find dist -name '*.tar.gz' -o -name '*.zip' | wc -l)" = 6 ]

checkout=$PWD
scratch=$(mktemp -d)
mkdir "$scratch/archive" "$scratch/importer"
tar -xzf dist/goldset_*_linux_"$(go env GOARCH)".tar.gz -C "$scratch/archive"
ls "$scratch/archive/man/goldset-confirm.1" "$scratch/archive/completions/goldset.bash"
"$scratch/archive/goldset" --version | grep -F "$(git rev-parse --short HEAD)"

git clone --quiet "file://$checkout" "$scratch/source"
(cd "$scratch/source" && GOBIN="$scratch/installed" go install -buildvcs=true ./cmd/goldset)
"$scratch/installed/goldset" --version | grep -F "$(git rev-parse HEAD | cut -c1-12)"

for bin in archive installed; do
  mkdir -p "$scratch/$bin-home/project"
  (cd "$scratch/$bin-home/project" && env -i HOME="$scratch/$bin-home" PATH="$scratch/$bin:/usr/bin:/bin" LOG="$scratch/archive/examples/support-bot.jsonl" sh -e) <<'JOB'
git config --global user.name "Test User"
git config --global user.email test@example.test
goldset start "$LOG" >/dev/null
goldset list --inbox | awk 'NR > 1 && NR < 7 { print $1 }' | xargs goldset confirm --yes --must-mention help
goldset roles --lock
goldset export --out suite.yaml
grep -q 'value: "help"' suite.yaml
JOB
done

(
  cd "$scratch/importer" || exit
  go mod init example.test/importer
  go mod edit -require goldset@v0.0.0 -replace "goldset=$scratch/source"
  mkdir examples
  cp "$checkout/examples/support-bot.jsonl" examples/
  sed 's/^package goldset_test/package importer_test/; s/^func ExampleSet_/func Example_set/; s/^func ExampleRedact/func Example_redact/' "$checkout/example_test.go" >example_test.go
  cp "$checkout/go.sum" .
  go test -mod=mod -run '^Example$' -v . | grep -- '--- PASS: Example'
)
rm -rf "$scratch" dist build
