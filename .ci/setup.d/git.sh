# shellcheck shell=bash
# The gate is tested with the real programs. Only the reftable test uses the newer git.
apt_install git openssh-client gnupg tmux
conda_install actionlint actionlint
conda_install pre-commit pre-commit
PATH="${PATH#*:}:$TOOLS/pre-commit/bin" # last, so that its Python shadows no other
(conda_install git 'git>=2.45')
export GOLDSET_TEST_NEW_GIT="$TOOLS/git/bin"
apt_install git-filter-repo
if [ ! -x "$TOOLS/hook-managers/node_modules/.bin/lefthook" ]; then
  npm install --prefix "$TOOLS/hook-managers" --no-audit --no-fund --ignore-scripts husky@9.1.7 lefthook@2.3.3
fi
PATH="$PATH:$TOOLS/hook-managers/node_modules/.bin"
