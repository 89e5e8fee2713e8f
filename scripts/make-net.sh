#!/usr/bin/env bash
# make-net.sh WORK TEACHER OPENINGS...: trains the shipped net from nothing, in the folder WORK.
# Run it again to resume. docs/nets.md explains the steps and the inputs.
set -euo pipefail

if [ $# -lt 2 ]; then
  echo "usage: $0 WORK TEACHER.nnue [OPENINGS...]" >&2
  exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
work=$1
source=(--teacher "$2")
for file in "${@:3}"; do source+=(--openings "$file"); done
cargo build --release -p whiteout-lab --manifest-path "$root/Cargo.toml"
lab=$root/target/release/lab

"$lab" datagen "$work/data-1" "${source[@]}" --positions 30M --seed 1 --depth 2
"$lab" train "$work/net-1" --data "$work/data-1" --samples 150M --width 256 --king-buckets 1 --rate 0.003

"$lab" datagen "$work/data-2a" "${source[@]}" --positions 260M --seed 3 --net "$work/net-1/net.nnue"
"$lab" datagen "$work/data-2b" "${source[@]}" --positions 70M --seed 2 --net "$work/net-1/net.nnue" --depth 2
"$lab" train "$work/net-2" --data "$work"/data-2{a,b} --samples 500M --width 384 --king-buckets 8 --rate 0.002

"$lab" datagen "$work/data-3" "${source[@]}" --positions 30M --seed 4 --net "$work/net-2/net.nnue"
"$lab" train "$work/net-3" --data "$work"/data-{2a,2b,3} --samples 2G --start "$work/net-2/net.nnue" --rate 0.0012
