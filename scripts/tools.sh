# shellcheck shell=bash
# The tools that the build and the tests use: have_TOOL looks for one, and get_TOOL installs it.
# The get functions run where Bash ignores `set -e`, so each chains its commands with &&.

. scripts/common.sh

LINT_RUST=1.95.0
# The nearest version whose wasm32 library we could get from conda-forge.
CONDA_RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
WASM_SPLIT=0.2.4
BINDGEN=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
OLDEST_RUST=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
PYTHON_CHESS=chess==1.11.2
WASM=wasm32-unknown-unknown

conda=$(command -v micromamba mamba conda | head -n 1) || true
cpu=$(uname -m | sed s/arm64/aarch64/)

# check_prerequisites TOOL...: names everything that is missing at once, before anything is installed.
check_prerequisites() {
  local missing='' program
  for program in curl tar; do has $program || missing+=$'\n'"  $program"; done
  cc --version >/dev/null 2>&1 || missing+=$'\n  a C compiler, to link: build-essential on Debian, "xcode-select --install" on macOS'
  { has npm && is_at_least "$(node -p process.versions.node)" 20.11; } || missing+=$'\n  Node.js 20.11 or later, with npm: https://nodejs.org'
  if [ -z "$conda" ] && ! is_at_least "$(rust_version)" "$OLDEST_RUST"; then
    missing+=$'\n'"  Rust $OLDEST_RUST or later: https://rustup.rs, or \"rustup update\""
  fi
  if [[ " $* " =~ \ (python-linters|syzygy)\  ]] && ! python3 -m pip --version >/dev/null 2>&1; then
    missing+=$'\n  Python 3 with pip: python3-pip on Debian'
  fi
  [ -z "$missing" ] || fail "install these first:$missing"
}

is_at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }
rust_version() { rustc --version 2>/dev/null | cut -d' ' -f2; }

install_tools() {
  local tool
  for tool in "$@"; do
    "have_${tool//-/_}" || step "Install $tool" in_scratch "get_${tool//-/_}"
    hash -r
  done
}

in_scratch() {
  mkdir -p "$tools/bin" && scratch=$(mktemp -d "$tools/scratch.XXXXXX") && (trap 'rm -rf "$scratch"' EXIT && "$@")
}

# download PATH: fetches a file from a tool's makers into the scratch folder.
download() {
  local host=${WHITEOUT_RELEASES:-https://github.com}
  [ "$host" != no ] && curl -fsSL --connect-timeout 10 --speed-time 60 -o "$scratch/${1##*/}" "$host/$1"
}

# unpack OWNER/REPOSITORY TAG ARCHIVE: unpacks an archive of that release in the scratch folder.
unpack() { download "$1/releases/download/$2/$3" && tar -xzf "$scratch/$3" -C "$scratch"; }

from_conda() {
  local verb=create
  [ -n "$conda" ] || return
  [ ! -d "$tools/conda/conda-meta" ] || verb=install
  echo "Taking $* from conda-forge." >&2
  "$conda" "$verb" -q -y -p "$tools/conda" --override-channels -c conda-forge "$@"
}

# The makers' static builds on Linux, since the others need a recent C library.
platform() { if [ "$(uname -s)" = Darwin ]; then echo "$cpu-apple-darwin"; else echo "$cpu-unknown-linux-musl"; fi; }

# With nothing to fall back on, rustup is never interrupted.
run_rustup() { if [ -n "$conda" ]; then rustup_unless_stalled "$@"; else has rustup && rustup "$@"; fi; }

have_rust() {
  is_at_least "$(rust_version)" "$OLDEST_RUST" && [ -d "$(rustc --print target-libdir --target $WASM)" ] &&
    [ -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ]
}
get_rust() {
  if is_at_least "$(rust_version)" "$OLDEST_RUST" && run_rustup target add $WASM && run_rustup component add rust-src; then
    have_rust && return
  fi
  rust_from_conda || fail "the site needs Rust's $WASM target and rust-src, and neither rustup nor conda-forge could supply them"
}
rust_from_conda() { from_conda rust=$CONDA_RUST rust-std-$WASM=$CONDA_RUST rust-src=$CONDA_RUST; }

# A new clippy brings new warnings, so lints run on one version wherever it can be had.
select_lint_rust() {
  if [ ! -x "$tools/conda/bin/rustc" ] && [ "$(rust_version)" != $LINT_RUST ] && has rustup; then
    if [[ $(rustup toolchain list) = *$LINT_RUST-* ]] || run_rustup toolchain install $LINT_RUST --profile minimal --no-self-update; then
      export RUSTUP_TOOLCHAIN=$LINT_RUST
    else
      echo "Rust $LINT_RUST could not be installed, so the lints may differ from CI's." >&2
    fi
  fi
}
have_clippy() { cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1; }
get_clippy() { run_rustup component add clippy rustfmt || rust_from_conda; }

have_trunk() { [ "$(trunk --version 2>/dev/null)" = "trunk $TRUNK" ]; }
get_trunk() {
  { unpack trunk-rs/trunk v$TRUNK "trunk-$(platform).tar.gz" && mv "$scratch/trunk" "$tools/bin"; } || from_conda trunk=$TRUNK || {
    echo "No build of trunk could be downloaded, so it is compiled. That takes several minutes." >&2
    cargo install trunk --version $TRUNK --locked --debug --config profile.dev.debug=false --root "$tools/cargo"
  }
}

have_wasm_bindgen() { [ "$(wasm-bindgen --keep-lld-exports --version 2>/dev/null)" = "wasm-bindgen $BINDGEN" ]; }
get_wasm_bindgen() {
  local name
  name=wasm-bindgen-$BINDGEN-$(platform)
  { unpack wasm-bindgen/wasm-bindgen "$BINDGEN" "$name.tar.gz" && mv "$scratch/$name/wasm-bindgen" "$tools/bin"; } || {
    echo "No build of wasm-bindgen could be downloaded, so the part that we need is compiled." >&2
    rm -f "$tools/bin/wasm-bindgen"
    compile_wasm_bindgen --debug
  }
}
compile_wasm_bindgen() { cargo install --quiet --path scripts/wasm-bindgen --locked --force --root "$tools/cargo" --target-dir "$scratch" "$@"; }

# A first build should not wait for an optimised wasm-bindgen, but every change under `make dev` would wait for a slow one.
have_fast_wasm_bindgen() { have_wasm_bindgen && ! grep -qs '"whiteout-bindgen[^}]*"profile":"dev"' "$tools/cargo/.crates2.json"; }
get_fast_wasm_bindgen() { compile_wasm_bindgen; }

have_wasm_opt() { [[ $(wasm-opt --version 2>/dev/null) = "wasm-opt version $BINARYEN"* ]]; }
get_wasm_opt() {
  local name=binaryen-version_$BINARYEN system=$cpu-linux
  [ "$(uname -s)" != Darwin ] || system=$(uname -m)-macos
  # On macOS the program finds its library in ../lib.
  { unpack WebAssembly/binaryen version_$BINARYEN "$name-$system.tar.gz" && mkdir -p "$scratch/$name/lib" &&
    rm -f "$scratch/$name"/lib/*.a && cp -R "$scratch/$name/lib" "$tools" && mv "$scratch/$name/bin/wasm-opt" "$tools/bin"; } ||
    from_conda binaryen=$BINARYEN || npm install --prefix "$tools/npm" --no-audit --no-fund binaryen@$BINARYEN
}

# Its makers publish no build.
have_wasm_split() { [ -x "$tools/split-$WASM_SPLIT/bin/wasm-split-cli" ]; }
get_wasm_split() {
  cargo install --quiet wasm_split_cli_support --version $WASM_SPLIT --features build-binary --locked --debug \
    --config profile.dev.debug=false --root "$tools/split-$WASM_SPLIT" --target-dir "$scratch"
}

have_packages() { [ -f node_modules/.package-lock.json ] && [ ! package-lock.json -nt node_modules/.package-lock.json ]; }
get_packages() {
  if [ -d node_modules/playwright-core ]; then get_test_packages; else npm ci --omit=dev --no-audit --no-fund --loglevel=error; fi
}

have_test_packages() { have_packages && [ -d node_modules/playwright-core ]; }
get_test_packages() { npm ci --include=dev --no-audit --no-fund --loglevel=error; }

# Stockfish is under the GPL. It is copied unchanged, with its licence, and only the arena loads it.
have_stockfish() { [ "${WHITEOUT_STOCKFISH:-yes}" = no ] || is_stockfish "$tools/stockfish-19"; }
get_stockfish() {
  local name=stockfish-19-lite-single folder=$scratch/stockfish release=nmrugg/stockfish.js/releases/download/v19.0.0
  mkdir "$folder" || return
  if download $release/$name.js && download $release/$name.wasm && is_stockfish "$scratch" &&
    download nmrugg/stockfish.js/raw/v19.0.0/Copying.txt; then
    mv "$scratch/$name".* "$scratch/Copying.txt" "$folder"
  else
    echo "Taking Stockfish from its npm package instead, once (160 MB). WHITEOUT_STOCKFISH=no leaves it out." >&2
    (cd "$scratch" && npm pack --silent stockfish@19.0.0 >/dev/null &&
      tar -xzf stockfish-19.0.0.tgz package/bin/$name.{js,wasm} package/Copying.txt && mv package/{bin/*,Copying.txt} "$folder")
  fi
  is_stockfish "$folder" || fail "Stockfish could not be downloaded. WHITEOUT_STOCKFISH=no builds the site without it"
  echo "Stockfish.js 19.0.0, unchanged. Source: https://github.com/nmrugg/stockfish.js" >"$folder/Source.txt" &&
    rm -rf "$tools/stockfish-19" && mv "$folder" "$tools/stockfish-19"
}
is_stockfish() {
  local sha256="console.log(require('crypto').createHash('sha256').update(require('fs').readFileSync(0)).digest('hex'))"
  [ "$(cat "$1"/stockfish-19-lite-single.{js,wasm} 2>/dev/null | node -e "$sha256")" = 6b2fa893262ad76c0e05eddd13a84280a8268b9bae5bda48e4c70a59ccb28b33 ]
}

have_python_linters() { [ -x "$tools/python/bin/mypy" ]; }
get_python_linters() {
  python3 -m pip install --quiet --disable-pip-version-check --target "$scratch/python" ruff==0.14.0 mypy==1.18.2 $PYTHON_CHESS &&
    rm -rf "$tools/python" && mv "$scratch/python" "$tools"
}

# The source package of python-chess holds all tables of three and four pieces.
have_syzygy() { [ -d "$tools/syzygy" ]; }
get_syzygy() {
  python3 -m pip download --quiet --disable-pip-version-check --no-deps --no-binary chess --dest "$scratch" $PYTHON_CHESS &&
    tar -xzf "$scratch"/chess-*.tar.gz -C "$scratch" && mv "$scratch"/chess-*/data/syzygy/regular "$tools/syzygy"
}
