#!/usr/bin/env bash
# Lints and type-checks everything that is not Rust.
set -euo pipefail
cd "$(dirname "$0")/.."

npx eslint --max-warnings 0 .
npx stylelint 'web/style/*.css'
# The page, the workers and Node each have their own globals.
check=(npx tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2023 --module nodenext)
"${check[@]}" --lib es2023,dom --typeRoots none web/register.js
"${check[@]}" --lib es2023,webworker --typeRoots none web/sw.js engine-wasm/js/{worker.js,types.d.ts}
"${check[@]}" --lib es2023 --types node scripts/*.mjs engine-wasm/js/{whiteout-uci.mjs,types.d.ts}
# Python serves only the outside checks, and its linters are kept with the other tools.
python=${WHITEOUT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/whiteout}/python
if [ ! -x "$python/bin/mypy" ]; then
  scripts/with-package.sh pip3=python3-pip pip3 install --quiet --target "$python" ruff==0.14.0 mypy==1.18.2 chess==1.11.2
fi
"$python/bin/ruff" check --no-cache scripts
PYTHONPATH=$python "$python/bin/mypy" --strict --follow-imports=silent --cache-dir target/mypy scripts/*.py
scripts/with-package.sh shellcheck shellcheck .ci/run scripts/*.sh
