#!/usr/bin/env bash
# make-net.sh WORK TEACHER-15 TEACHER-19 OPENINGS...: trains the shipped net from nothing, in the folder WORK.
# Run it again to resume. docs/nets.md explains the steps and the inputs.
set -euo pipefail

if [[ $# -lt 4 || ${*:4} != *.pgn* ]]; then
  echo "usage: $0 WORK TEACHER-15.nnue TEACHER-19.wasm [OPENINGS.epd...] GAMES.pgn..." >&2
  exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
work=$1 openings=() games=()
for file in "${@:4}"; do
  openings+=(--openings "$file")
  [[ $file != *.pgn* ]] || games+=(--games "$file")
done
source=(--teacher "$2" "${openings[@]}")
cargo build --release -p whiteout-lab --manifest-path "$root/Cargo.toml"
lab=$root/target/release/lab

"$lab" datagen "$work/data-1" "${source[@]}" --positions 30M --seed 1 --depth 2
"$lab" train "$work/net-1" --data "$work/data-1" --samples 150M --width 256 --king-buckets 1 --rate 0.003

"$lab" datagen "$work/data-2a" "${source[@]}" --positions 260M --seed 3 --net "$work/net-1/net.nnue"
"$lab" datagen "$work/data-2b" "${source[@]}" --positions 70M --seed 2 --net "$work/net-1/net.nnue" --depth 2
"$lab" train "$work/net-2" --data "$work"/data-2{a,b} --samples 500M --width 384 --king-buckets 8 --rate 0.002

"$lab" datagen "$work/data-3" "${source[@]}" --positions 30M --seed 4 --net "$work/net-2/net.nnue"
"$lab" train "$work/net-3" --data "$work"/data-{2a,2b,3} --samples 2G --start "$work/net-2/net.nnue" --rate 0.0012

source=(--teacher "$3" "${openings[@]}" --net "$work/net-3/net.nnue")
"$lab" datagen "$work/data-4" "${source[@]}" --positions 67M --seed 11
"$lab" train "$work/net-4" --data "$work/data-4" --samples 90M --start "$work/net-3/net.nnue" --relations --batch 32768 --rate 0.002

"$lab" datagen "$work/data-5a" "${source[@]}" --positions 6M --seed 12 --walk 4
"$lab" datagen "$work/data-5b" --teacher "$3" "${games[@]}" --positions 120M --seed 13 --walk 2
"$lab" train "$work/net-5" --data "$work"/data-{4,5a,5b} --samples 1100M --start "$work/net-4/net.nnue" --batch 32768 --rate 0.0012

source=(--teacher "$3" "${openings[@]}")
"$lab" datagen "$work/data-6a" "${source[@]}" --positions 258M --seed 23 --playouts
"$lab" datagen "$work/data-6b" --teacher "$3" "${games[@]}" --positions 14M --seed 22 --walk 1
"$lab" train "$work/net-6" --data "$work"/data-6{a,b} --samples 1500M --start "$work/net-5/net.nnue" --head --batch 32768 --rate 0.001

"$lab" datagen "$work/data-7" "${source[@]}" --positions 8M --seed 32 --net "$work/net-6/net.nnue" --depth 3
"$lab" train "$work/net-7" --data "$work/data-7" "$work"/data-6a/0000[0-7].data --samples 16M --start "$work/net-6/net.nnue" --batch 32768 --rate 0.0001
