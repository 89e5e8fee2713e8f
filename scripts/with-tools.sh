#!/usr/bin/env bash
# Runs a command with the site's build tools on PATH, installing those that are missing.
# They are kept outside the checkout, in $WHITEOUT_TOOLS or ~/.cache/whiteout.
set -euo pipefail
cd "$(dirname "$0")/.."

tools=${WHITEOUT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/whiteout}
conda_rust=1.96.0
bindgen=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
export PATH="$tools/conda/bin:$tools/cargo/bin:$tools/npm/node_modules/.bin:$PATH"

has() { command -v "$1" >/dev/null; }
fail() {
  echo "error: $1" >&2
  exit 1
}

rust_is_complete() {
  has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] &&
    [ -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ] &&
    cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1
}

# Without a network rustup hangs instead of failing. macOS has no `timeout`, but it has Perl.
within() { perl -e 'alarm shift; exec @ARGV' "$@"; }

add_with_rustup() {
  has rustup && within 40 rustup component add rust-src clippy rustfmt &&
    within 300 rustup target add wasm32-unknown-unknown
}

add_with_conda() {
  local manager
  manager=$(command -v micromamba mamba conda | head -n 1) || true
  [ -n "$manager" ] || fail "rustup could not add the wasm32 target, and there is no micromamba or conda to get it from conda-forge"
  "$manager" create -q -y -p "$tools/conda" --override-channels -c conda-forge \
    "rust=$conda_rust" "rust-std-wasm32-unknown-unknown=$conda_rust" "rust-src=$conda_rust" trunk binaryen
  hash -r
}

# Unoptimised, these build in a third of the time and are still quick enough.
cargo_install() { cargo install --root "$tools/cargo" --debug --config profile.dev.debug=false "$@"; }

has npm || fail "the site needs Node.js 20 or later, with npm: https://nodejs.org"
rust_is_complete || add_with_rustup || add_with_conda
has trunk || cargo_install trunk --version '^0.21' --locked || cargo_install trunk --version '^0.21'
has wasm-opt || npm install --prefix "$tools/npm" --no-audit --no-fund binaryen@121
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $bindgen" ]; then
  cargo_install wasm-bindgen-cli --version "$bindgen" --no-default-features --bin wasm-bindgen --force
fi
if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
  npm ci --no-audit --no-fund
fi

exec "$@"
