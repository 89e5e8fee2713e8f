#!/usr/bin/env bash
# Builds the WebAssembly engine: build-engine.sh [--quick] FOLDER [VARIANT...]
# The variants are st (one thread) and mt (threads); each has its own flags and target folder.
# --quick leaves out link-time optimisation and wasm-opt. The results are the same, but come more slowly.
set -euo pipefail
cd "$(dirname "$0")/.."

profile=release
if [ "$1" = --quick ]; then
  profile=web-quick
  shift
fi
out=$1
variants=("${@:2}")
[ ${#variants[@]} -gt 0 ] || variants=(st mt)
target=wasm32-unknown-unknown
# V8 calls out to C for memory.copy, which is slow for something as small as a position.
common="-Clink-arg=-zstack-size=2097152 -Cllvm-args=--max-store-memcpy=32 -Cllvm-args=--max-store-memset=16"
# Without these link arguments everything builds, but the memory is not shared.
shared="-Clink-arg=--shared-memory -Clink-arg=--import-memory -Clink-arg=--max-memory=1073741824"
for symbol in __wasm_init_tls __tls_size __tls_align __tls_base; do shared+=" -Clink-arg=--export=$symbol"; done
# The first kilobyte is the far end of the stack. Knowing it unused lets constant offsets go into the loads.
# Functions with one caller stay apart, since V8 allocates the registers of a huge function badly.
optimise=(-O3 --low-memory-unused --one-caller-inline-max-function-size=60)

for variant in "${variants[@]}"; do
  build=(cargo build --locked -p whiteout-wasm --profile "$profile" --target "$target" --target-dir "target/$variant")
  if [ "$variant" = mt ]; then
    # The standard library has to be rebuilt with atomics, which stable Rust allows only this way.
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Ctarget-feature=+atomics,+bulk-memory,+simd128 $shared $common" \
      "${build[@]}" --features threads -Zbuild-std=std,panic_abort
  else
    RUSTFLAGS="-Ctarget-feature=+simd128 $common" "${build[@]}"
  fi
  wasm=target/$variant/$target/$profile/whiteout_wasm.wasm
  bound=target/$variant/bound-$profile
  if [ ! "$bound/done" -nt "$wasm" ]; then
    rm -rf "$bound"
    wasm-bindgen --target web --no-typescript --out-name engine --out-dir "$bound" "$wasm"
    [ "$profile" != release ] || wasm-opt "${optimise[@]}" "$bound/engine_bg.wasm" -o "$bound/engine_bg.wasm"
    # load.js needs these before it fetches the module: to show progress, and to ask for memory itself.
    pages=$(sed -n 's/.*new WebAssembly.Memory({ *initial: *\([0-9]*\).*/\1/p' "$bound/engine.js")
    printf 'export const WASM_BYTES = %d, INITIAL_PAGES = %d;\n' "$(wc -c <"$bound/engine_bg.wasm")" "${pages:-0}" >>"$bound/engine.js"
    touch "$bound/done"
  fi
  mkdir -p "$out/$variant"
  cp -R "$bound/." "$out/$variant"
  rm "$out/$variant/done"
done
cp engine-wasm/js/*.{js,mjs} "$out"
echo '{"type": "module"}' >"$out/package.json"
