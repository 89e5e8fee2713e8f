#!/usr/bin/env bash
# refit.sh WORK HUMANS JUDGE: fits all that rests on the net's scores, and rewrites the .fit files.
# WORK is a folder for this net's data, HUMANS holds the games of docs/lab.md, and JUDGE is Stockfish 15.1.
set -euo pipefail

if [ $# -ne 3 ]; then
  echo "usage: $0 WORK HUMANS JUDGE" >&2
  exit 2
fi
root=$(cd "$(dirname "$0")/.." && pwd)
work=$1 humans=$2 judge=$3

# Each fit uses those before it, so the lab is built again in between.
lab() {
  cargo run --quiet --profile quick -p whiteout-lab --manifest-path "$root/Cargo.toml" -- "$@"
}

lab datagen "$work/games" --positions 100k --shard-size 10k --net "$root/nets/whiteout.nnue" --nodes 4k
lab wdl --data "$work/games" --write "$root/engine-core/src/eval/nnue/wdl.fit"
lab score-map "$humans/accuracy-lichess.jsonl" --write "$root/game/src/score_map.fit"
lab odds "$humans"/lichess-*.pgn.zst --positions 4k --nodes 3k --write "$root/game/src/odds.fit"
lab levels "$humans/lichess-analysed-2020-2022.pgn.zst" --judge "$judge,Hash=1" --out "$work/judged" \
  --positions 6k --fit 3 --write "$root/engine-core/src/level/styles.fit"
