#!/usr/bin/env bash
# with-package.sh PROGRAM[=PACKAGE,...] COMMAND...: installs PROGRAM if it is missing, then runs the command.
set -euo pipefail

program=${1%=*}
IFS=, read -ra packages <<<"${1#*=}"
shift
if ! command -v "$program" >/dev/null; then
  if command -v apt-get >/dev/null; then
    as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${packages[@]}"
  elif command -v brew >/dev/null; then
    brew install "$program"
  else
    echo "error: $program is missing; install it with your system's package manager" >&2
    exit 1
  fi
fi
exec "$@"
