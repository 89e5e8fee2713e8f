#!/usr/bin/env bash
# with-package.sh PROGRAM[=PACKAGE,...] COMMAND...: installs PROGRAM if it is missing, then runs the command.
# The packages are Debian's. Homebrew is asked for PROGRAM itself.
set -euo pipefail
# shellcheck source=scripts/common.sh
. "$(dirname "$0")/common.sh"

program=${1%=*}
IFS=, read -ra packages <<<"${1#*=}"
shift

with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq) answer=n
  if [ "$(id -u)" != 0 ]; then
    echo "$program is missing. To install it: sudo apt-get install ${packages[*]}" >&2
    if [ -n "${CI:-}" ]; then
      answer=y
    elif [ -t 0 ]; then
      read -rp "Run that now? [y/N] " answer
    fi
    [[ $answer = [yY]* ]] || fail "$program is needed"
    apt=(sudo "${apt[@]}")
  fi
  step "Update apt's lists" "${apt[@]}" update
  step "Install ${packages[*]} with apt" "${apt[@]}" install -y --no-install-recommends "${packages[@]}"
}

if has "$program"; then
  :
elif has apt-get; then
  with_apt
elif has brew; then
  step "Install $program with Homebrew" brew install "$program"
else
  fail "$program is missing; install it with your system's package manager"
fi
exec "$@"
