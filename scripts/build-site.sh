#!/usr/bin/env bash
# build-site.sh release|quick FOLDER [ENGINE...]: installs the tools that are missing, and builds the site.
# A quick site works like a released one, but is not optimised for size. The engines are st and mt.
# The steps run side by side, so their times overlap.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/tools.sh

mode=$1 folder=$2
shift 2
export WHITEOUT_ENGINES="$*"
page=(cargo build --locked -p whiteout-web --bin site --target "$WASM")
engine=(scripts/build-engine.sh)
trunk=(trunk build --dist "$folder")
downloads=(packages trunk stockfish)
if [ "$mode" = release ]; then
  page+=(--profile web-release)
  trunk+=(--release)
  downloads+=(wasm-opt wasm-split)
else
  engine+=(--quick)
fi

build_engine() {
  install_tools wasm-bindgen
  [ -n "${WHITEOUT_ENGINE:-}" ] || CARGO_TERM_QUIET=true step "Compile the engine" "${engine[@]}" target/engine "$@"
}

check_prerequisites "${downloads[@]}"
install_tools rust

# Each job gets a process group, so that a failure or Ctrl-C can end all that it started.
set -m
install_tools "${downloads[@]}" </dev/null &
downloading=$!
build_engine "$@" </dev/null &
compiling=$!
set +m
trap 'kill -- "-$downloading" "-$compiling" 2>/dev/null' EXIT
step "Compile the page" "${page[@]}"
wait "$downloading"
wait "$compiling"
trap - EXIT

mkdir -p "$folder"
step "Put the site together" "${trunk[@]}"
echo "==> The $mode site is in $folder, after $SECONDS s" >&2
