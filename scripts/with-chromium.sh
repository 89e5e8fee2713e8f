#!/usr/bin/env bash
# Runs a command with $CHROMIUM set to a Chromium or Chrome, which is installed if there is none.
set -euo pipefail

mac_chrome="/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
locate() { command -v chromium chromium-browser google-chrome "$mac_chrome" | head -n 1 || true; }

if [ -z "${CHROMIUM:-}" ]; then
  [ -n "$(locate)" ] || "$(dirname "$0")/with-package.sh" chromium true
  CHROMIUM=$(locate)
fi
export CHROMIUM
exec "$@"
