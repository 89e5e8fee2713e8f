#!/usr/bin/env bash
# Trunk runs this after the page: it splits a release, adds the engines, Stockfish, the pieces, the licences and Help, and stamps the result.
#   WHITEOUT_ENGINE=FOLDER  copies the `engine` folder of an earlier build instead of building one
#   WHITEOUT_ENGINES=mt     builds only that engine
#   WHITEOUT_STOCKFISH=no   leaves out Stockfish
#   WHITEOUT_OFFLINE=no     leaves the site unstamped, so that the service worker caches nothing
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/tools.sh

site=$TRUNK_STAGING_DIR

# shellcheck disable=SC2086 # A list of words.
if [ -n "${WHITEOUT_ENGINE:-}" ]; then
  cp -R "$WHITEOUT_ENGINE" "$site/engine"
elif [ "$TRUNK_PROFILE" = release ]; then
  scripts/build-engine.sh "$site/engine" ${WHITEOUT_ENGINES:-}
else
  scripts/build-engine.sh --quick "$site/engine" ${WHITEOUT_ENGINES:-}
fi

if [ "${WHITEOUT_STOCKFISH:-yes}" = no ]; then
  sed -i.old 's|<title>|<meta name="stockfish" content="no"><title>|' "$site/index.html"
  rm "$site/index.html.old"
else
  install_tools stockfish
  cp -R "$tools/stockfish-19" "$site/stockfish"
fi

if [ "$TRUNK_PROFILE" = release ]; then
  scripts/split-page.sh "$site"
  cp LICENSE "$site/LICENSE.txt"
  node scripts/licences.mjs whiteout-web,whiteout-wasm >"$site/THIRD-PARTY.txt"
else
  echo 'This is a quick build, without its licences. Publish the one that "make site" builds.' >"$site/QUICK.txt"
fi
node scripts/pieces.mjs "$site/pieces"
node scripts/help.mjs "$site"
[ "${WHITEOUT_OFFLINE:-yes}" = no ] || node scripts/stamp-site.mjs "$site"
