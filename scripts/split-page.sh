#!/usr/bin/env bash
# split-page.sh FOLDER: replaces the page that trunk has put there with a main module and parts that load on demand.
# web/src/ui/parts.rs says where the page is cut. Every file keeps trunk's hash in its name.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/tools.sh

site=$1 work=target/split
name=$(basename "$site"/site-*_bg.wasm _bg.wasm)
rm -rf $work
"$tools/split-$WASM_SPLIT/bin/wasm-split-cli" "target/$WASM/web-release/site.wasm" $work --out-name "$name" >/dev/null
wasm-bindgen --target web --no-typescript --keep-lld-exports --out-name "$name" --out-dir "$site" "$work/$name.wasm"
rm "$work/$name.wasm"

for part in "$work"/*.wasm; do cp "$part" "$site/$name-${part##*/}"; done
sed "s|new URL(\"./|&$name-|" $work/__wasm_split.js >"$site/$name-parts.js"
sed -i.old "/^import /s|\./__wasm_split.js|./$name-parts.js|" "$site/$name.js"
rm "$site/$name.js.old"

# Higher levels give smaller files that compress worse. Sorting puts similar functions side by side.
for module in "$site/$name"*.wasm; do
  wasm-opt -O1 --reorder-functions-by-name --strip-debug --enable-bulk-memory --enable-nontrapping-float-to-int \
    --enable-reference-types --enable-multivalue "$module" -o "$module"
done
