#!/usr/bin/env bash
# Runs the stages of `make test`. The site's build and its tests often leave a core idle, so the compiler uses that meanwhile.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/common.sh

# beside TARGET COMMAND...: runs COMMAND, and makes TARGET at the lowest priority. TARGET's output comes last.
beside() {
  local target=$1 log=target/$1.log job status=0
  shift
  mkdir -p target
  # A process group of its own, so that a failure or Ctrl-C can end all that it started.
  set -m
  nice -n 19 make "$target" </dev/null >"$log" 2>&1 &
  job=$!
  set +m
  # shellcheck disable=SC2064 # The job is local.
  trap "kill -- -$job 2>/dev/null" EXIT
  "$@" || return
  wait "$job" || status=$?
  trap - EXIT
  cat "$log"
  return "$status"
}

scripts/with-tools.sh rust clippy syzygy -- true
step "Lint the scripts" make lint-scripts
step "Build the site and the Rust tests" beside build-tests make "${SITE:-site}"
step "Test the Rust code" make test-rust native-engine
# The engine is built, and asking cargo again would wait for the linter.
step "Test the site, and lint the Rust code" beside lint-rust make -o native-engine test-dist
