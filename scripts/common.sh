# shellcheck shell=bash
# What the other scripts share. They run from the repository's root, and under macOS's Bash 3.2 too.

# Tools are kept outside the checkout, so that several clones can share them.
tools=${WHITEOUT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/whiteout}
export PATH="$tools/bin:$tools/conda/bin:$tools/cargo/bin:$tools/npm/node_modules/.bin:$PATH"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $1" >&2
  exit 1
}

# step NAME COMMAND...: runs the command, and prints how long it took.
step() {
  local name=$1 start=$SECONDS
  shift
  echo "==> $name" >&2
  "$@" || fail "this step failed: $name"
  echo "==> $name: $((SECONDS - start)) s" >&2
}

# Without a network rustup hangs instead of failing. This stops it only when its downloads have not
# grown for half a minute, so a slow connection takes as long as it needs.
rustup_unless_stalled() {
  local home=${RUSTUP_HOME:-$HOME/.rustup} size last='' quiet=0 pid
  has rustup || return
  rustup "$@" &
  pid=$!
  while kill -0 "$pid" 2>/dev/null; do
    size=$(du -sk "$home/downloads" "$home/tmp" 2>/dev/null) || true
    if [ "$size" = "$last" ]; then quiet=$((quiet + 1)); else quiet=0; fi
    if [ "$quiet" -eq "${WHITEOUT_STALL_SECONDS:-30}" ]; then
      echo "rustup has received nothing for $quiet seconds, and is stopped." >&2
      kill "$pid"
    fi
    last=$size
    sleep 1
  done
  wait "$pid"
}
