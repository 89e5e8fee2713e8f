#!/usr/bin/env bash
# make-net.sh WORK TEACHER MINUTES OPENINGS...: trains a net like the shipped one on a GPU, in the folder WORK.
# Run it again to resume. docs/nets.md explains the steps and the inputs.
set -euo pipefail

if [ $# -lt 4 ]; then
  echo "usage: $0 WORK stockfish-19-single.wasm MINUTES OPENINGS..." >&2
  exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
work=$1 teacher=$2 minutes=$3
games=(--teacher "$teacher" --net "$root/nets/whiteout.nnue" --shard-size 100k)
for file in "${@:4}"; do
  games+=(--openings "$file")
done
[ -n "${LAB:-}" ] || cargo build --release -p whiteout-lab --manifest-path "$root/Cargo.toml"
lab=${LAB:-$root/target/release/lab}

"$lab" datagen "$work/validation" "${games[@]}" --positions 300k --seed 1 --depth 3
starts=(datagen "$work/starts" "${games[@]}" --seed 2 --depth 4 --walk 1)
"$lab" "${starts[@]}" --positions 200k
# The CPU goes on adding to the starts while the GPU trains.
nice "$lab" "${starts[@]}" --positions 100M &
trap 'jobs -pr | xargs -r kill' EXIT
python3 -u "$root/lab/gpu/train.py" "$work/net" --teacher "$teacher" --starts "$work/starts" \
  --validation "$work/validation" --minutes "$minutes"
