#!/usr/bin/env bash
# Runs a command with $CHROMIUM set to a Chromium or Chrome, which is installed if there is none.
set -euo pipefail

locate() {
  command -v chromium google-chrome chromium-browser \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome" /Applications/Chromium.app/Contents/MacOS/Chromium | head -n 1 || true
}

if [ -z "${CHROMIUM:-}" ]; then
  # Homebrew's Chromium is unsigned, so macOS refuses to start it.
  package=chromium
  [ "$(uname -s)" != Darwin ] || package=google-chrome
  [ -n "$(locate)" ] || "$(dirname "$0")/with-package.sh" "$package" true
  CHROMIUM=$(locate)
fi
export CHROMIUM
exec "$@"
