#!/usr/bin/env bash
# Trunk runs this after the page: it adds the engines, and stamps the result with its version.
#   WHITEOUT_ENGINE=FOLDER  copies the `engine` folder of an earlier build instead of building one
#   WHITEOUT_OFFLINE=no     leaves the site unstamped, so that the service worker caches nothing
set -euo pipefail
cd "$(dirname "$0")/.."

site=$TRUNK_STAGING_DIR
stockfish=${WHITEOUT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/whiteout}/stockfish-19

# Stockfish is under the GPL. It is copied unchanged, with its licence, and only the arena loads it.
fetch_stockfish() (
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  echo "Fetching Stockfish for the arena, once (160 MB). WHITEOUT_STOCKFISH=no leaves it out." >&2
  cd "$work" && npm pack --silent stockfish@19.0.0 >/dev/null &&
    tar xzf stockfish-*.tgz package/bin/stockfish-19-lite-single.{js,wasm} package/Copying.txt &&
    mv package/Copying.txt package/bin &&
    echo "Stockfish.js 19.0.0, unchanged. Source: https://github.com/nmrugg/stockfish.js" >package/bin/Source.txt &&
    mkdir -p "$(dirname "$stockfish")" && mv package/bin "$stockfish"
)

if [ -n "${WHITEOUT_ENGINE:-}" ]; then
  cp -R "$WHITEOUT_ENGINE" "$site/engine"
elif [ "$TRUNK_PROFILE" = release ]; then
  scripts/build-engine.sh "$site/engine"
else
  scripts/build-engine.sh --quick "$site/engine"
fi
if [ "${WHITEOUT_STOCKFISH:-yes}" != no ] && { [ -d "$stockfish" ] || fetch_stockfish; }; then
  cp -R "$stockfish" "$site/stockfish"
else
  echo "The site is built without Stockfish." >&2
fi
[ "${WHITEOUT_OFFLINE:-yes}" = no ] || node scripts/stamp-site.mjs "$site"
