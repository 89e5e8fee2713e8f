#!/usr/bin/env bash
# add-target.sh TARGET: succeeds if Rust has the standard library for TARGET, or rustup can fetch it.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/common.sh

is_there() { [ -d "$(rustc --print target-libdir --target "$1")" ]; }
# The second look is for a rustc that is not rustup's.
is_there "$1" || { rustup_unless_stalled target add "$1" && is_there "$1"; }
