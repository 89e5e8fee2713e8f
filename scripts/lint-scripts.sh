#!/usr/bin/env bash
# Lints and type-checks everything that is not Rust.
set -euo pipefail
cd "$(dirname "$0")/.."

npx eslint --max-warnings 0 .
npx stylelint 'web/style/*.css'
# The page, the workers and Node each have their own globals.
check=(npx tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2023 --module nodenext)
"${check[@]}" --lib es2023,dom --typeRoots none web/isolate.js
"${check[@]}" --lib es2023,webworker --typeRoots none web/sw.js engine-wasm/js/{worker.js,types.d.ts}
"${check[@]}" --lib es2023 --types node scripts/*.mjs engine-wasm/js/{whiteout-uci.mjs,types.d.ts}
scripts/with-package.sh shellcheck shellcheck .ci/run scripts/*.sh
