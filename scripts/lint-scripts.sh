#!/usr/bin/env bash
# Lints and type-checks everything that is not Rust.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/common.sh

npx eslint --max-warnings 0 .
npx stylelint 'web/style/*.css'
# The page, the workers and Node each have their own globals.
check=(npx tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2023 --module nodenext)
"${check[@]}" --lib es2023,dom --typeRoots none web/register.js examples/embed/analyse.js
"${check[@]}" --lib es2023,webworker --typeRoots none web/sw.js engine-wasm/js/{worker.js,load.js,types.d.ts}
"${check[@]}" --lib es2023 --types node scripts/*.mjs engine-wasm/js/{whiteout-uci.mjs,types.d.ts}
python=$tools/python
"$python/bin/ruff" check --no-cache scripts lab/gpu
PYTHONPATH=$python "$python/bin/mypy" --strict --follow-imports=silent --cache-dir target/mypy scripts/*.py
# PyTorch is too large to install for its types alone.
PYTHONPATH=$python "$python/bin/mypy" --strict --no-site-packages --ignore-missing-imports --cache-dir target/mypy-gpu \
  --exclude test_ lab/gpu
scripts/with-package.sh cppcheck cppcheck --quiet --enable=warning,portability --error-exitcode=1 --language=c++ \
  -U__CUDACC__ lab/gpu/kernels/kernels.cu
scripts/with-package.sh shellcheck shellcheck --external-sources .ci/run ./*/*.sh
node scripts/check-links.mjs
