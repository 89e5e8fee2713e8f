#!/usr/bin/env bash
# build-native.sh OUTPUT TARGET FLAGS [pgo]: builds the engine for a Rust target ("host" for this one).
# With pgo it is optimised with a profile of its own bench, so the target must run here.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc -vV | sed -n 's/^host: //p')
output=$1 target=${2/#host/$host} flags=$3
folder=target/native/$(echo "$flags" | cksum | cut -d' ' -f1)
binary=$folder/$target/release/whiteout
[[ $target != *windows* ]] || binary+=.exe
# Naming the target keeps the flags away from the build scripts.
cargo=(cargo build --locked --release --target "$target" --target-dir "$folder")

if ! scripts/add-target.sh "$target"; then
  export RUSTC_BOOTSTRAP=1
  cargo+=("-Zbuild-std=std,panic_abort")
fi

if [ "${4:-}" = pgo ]; then
  PATH="$(rustc --print sysroot)/lib/rustlib/$host/bin:$PATH"
  # The system's llvm-profdata is usually of another LLVM than Rust's, and cannot read its profiles.
  llvm=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
  if [[ $(llvm-profdata --version 2>&1) != *"version $llvm."* ]] && ! rustup component add llvm-tools; then
    echo "error: a profile-guided build needs llvm-profdata of LLVM $llvm, and rustup could not add it" >&2
    exit 1
  fi
  hash -r
  profiles=$PWD/$folder/profiles
  rm -rf "$profiles"
  RUSTFLAGS="$flags -Cprofile-generate=$profiles" "${cargo[@]}"
  "$binary" bench 11 | tail -n 1
  llvm-profdata merge -o "$profiles/merged.profdata" "$profiles"/*.profraw
  flags+=" -Cprofile-use=$profiles/merged.profdata"
fi
RUSTFLAGS=$flags "${cargo[@]}"
cp "$binary" "$output"
