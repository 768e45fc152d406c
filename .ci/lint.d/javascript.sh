# shellcheck shell=bash
# Lints every JavaScript file, and type-checks those that a jsconfig.json lists.
if [ ! -x "$TOOLS/jslint/node_modules/.bin/tsc" ]; then
  npm install --prefix "$TOOLS/jslint" --no-audit --no-fund @biomejs/biome@2.6.9 typescript@7.0.2 @types/node@26.6.6
fi
# Some scripts are joined into one before they run, so a name may be used in another file.
git ls-files -z '*.js' | xargs -0 "$TOOLS/jslint/node_modules/.bin/biome" lint --error-on-warnings --skip correctness/noUnusedVariables
git ls-files -z '*jsconfig.json' |
  xargs -0 -n1 "$TOOLS/jslint/node_modules/.bin/tsc" --typeRoots "$TOOLS/jslint/node_modules/@types" --project
# Biome has no rule for the length of a line.
if LC_ALL=C.UTF-8 git grep --line-number --extended-regexp '.{121}' -- '*.js' '*.ts' '*.css'; then
  echo "these lines pass 120 characters" >&2
  exit 1
fi
