#!/usr/bin/env bash
# with-tools.sh TOOL... -- COMMAND...: installs those of the tools that are missing, then runs the
# command with them on PATH. scripts/tools.sh lists the tools.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/tools.sh

wanted=
while [ "$1" != -- ]; do
  wanted+=" $1"
  shift
done
shift

# shellcheck disable=SC2086 # The names are single words.
{
  check_prerequisites $wanted
  [[ $wanted != *clippy* ]] || select_lint_rust
  install_tools $wanted
}
export SYZYGY_PATH=${SYZYGY_PATH:-$tools/syzygy}
exec "$@"
