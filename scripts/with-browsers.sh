#!/usr/bin/env bash
# Runs a command with $CHROMIUM and, on Linux, with $FIREFOX and WebKitGTK. What is missing is installed.
set -euo pipefail
scripts=$(dirname "$0")

locate() { command -v firefox-esr firefox | head -n 1 || true; }

if [ "$(uname -s)" = Linux ]; then
  if [ -z "${FIREFOX:-}" ]; then
    [ -n "$(locate)" ] || "$scripts/with-package.sh" firefox-esr true
    FIREFOX=$(locate)
  fi
  export FIREFOX
  "$scripts/with-package.sh" WebKitWebDriver=webkit2gtk-driver,fonts-dejavu-core true
  "$scripts/with-package.sh" Xvfb=xvfb true
  "$scripts/with-package.sh" dbus-run-session=dbus true
fi
exec "$scripts/with-chromium.sh" "$@"
