#!/usr/bin/env bash
# run.sh TARGET [SECONDS [LIBFUZZER_FLAG...]]: builds a fuzz target and runs it, for ten minutes by default.
set -euo pipefail
cd "$(dirname "$0")/.."
name=${1:?usage: fuzz/run.sh TARGET [SECONDS [LIBFUZZER_FLAG...]]}

# Coverage needs no nightly compiler. Naming the host keeps these flags off build scripts.
host=$(rustc -vV | sed -n 's/^host: //p')
flags="--cfg fuzzing -Cpasses=sancov-module"
for option in level=4 inline-8bit-counters pc-table trace-compares; do
  flags+=" -Cllvm-args=-sanitizer-coverage-$option"
done
RUSTFLAGS=$flags cargo build -p whiteout-fuzz --bin "$name" --target "$host"

case $name in
  pgn) seeds=game/tests/cases ;;
  *) seeds=fuzz/seeds/$name ;;
esac
options=(-max_total_time="${2:-600}" -max_len=4096 -timeout=25 -print_final_stats=1)
if [ -f "fuzz/dictionaries/$name" ]; then options+=(-dict="fuzz/dictionaries/$name"); fi
mkdir -p "fuzz/corpus/$name" fuzz/artifacts
exec "target/$host/debug/$name" "${options[@]}" -artifact_prefix="fuzz/artifacts/$name-" "${@:3}" \
  "fuzz/corpus/$name" "$seeds"
