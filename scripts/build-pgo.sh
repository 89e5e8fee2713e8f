#!/usr/bin/env bash
# build-pgo.sh OUTPUT: builds the engine for this CPU, optimised with a profile of its own bench.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc -vV | sed -n 's/^host: //p')
PATH="$(rustc --print sysroot)/lib/rustlib/$host/bin:$PATH"
if ! command -v llvm-profdata >/dev/null; then
  echo "error: llvm-profdata is missing; run: rustup component add llvm-tools" >&2
  exit 1
fi

profiles=$PWD/target/pgo/profiles
binary=target/pgo/$host/release/whiteout
# Naming the target keeps the flags away from the build scripts.
build() { RUSTFLAGS="-Ctarget-cpu=native $1" cargo build --release --target "$host" --target-dir target/pgo; }

rm -rf "$profiles"
build "-Cprofile-generate=$profiles"
"$binary" bench | tail -n 1
llvm-profdata merge -o "$profiles/merged.profdata" "$profiles"/*.profraw
build "-Cprofile-use=$profiles/merged.profdata"
cp "$binary" "$1"
