#!/usr/bin/env bash
# add-target.sh TARGET: succeeds if Rust has the standard library for TARGET, or rustup can fetch it.
set -euo pipefail

# Without a network rustup hangs instead of failing. macOS has no `timeout`, but it has Perl.
[ -d "$(rustc --print target-libdir --target "$1")" ] || perl -e 'alarm 120; exec @ARGV or exit 1' rustup target add "$1"
