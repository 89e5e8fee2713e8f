#!/usr/bin/env bash
# release.sh [PLATFORM...]: writes archives and their checksums to release/. Each program is run
# first, and all must give the same bench. The default platforms are all that this system can build.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/common.sh

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
platforms=("$@")
if [ $# -eq 0 ]; then
  platforms=(linux-x86_64 linux-arm64 windows-x86_64 node site)
  [ "$(uname -s)" != Darwin ] || platforms=(macos-arm64 node site)
fi
stage=$PWD/target/release-stage
static="-Ctarget-feature=+crt-static -Cstrip=symbols"
avx2="-Ctarget-cpu=x86-64-v3"
signature=

need() { scripts/with-package.sh "$1" true; }

# Emulators are slow, so the bench is a short one.
check() {
  local nodes
  nodes=$("$@" bench 8 | tail -n 1 | cut -d' ' -f1)
  echo "$nodes nodes: $*"
  [ "$nodes" = "${signature:=$nodes}" ] || fail "$* gives $nodes nodes, not $signature"
}

# musl has a permissive licence. Where rustup cannot fetch it, glibc stands in.
linux_target() {
  local musl=$1-unknown-linux-musl
  if scripts/add-target.sh "$musl" >&2; then echo "$musl"; else echo "$1-unknown-linux-gnu"; fi
}

linux_x86_64() {
  need qemu-x86_64=qemu-user
  target=$(linux_target x86_64)
  scripts/build-native.sh "$folder/whiteout" "$target" "$static $avx2" pgo
  scripts/build-native.sh "$folder/whiteout-old-cpu" "$target" "$static"
  check "$folder/whiteout"
  check qemu-x86_64 -cpu qemu64 "$folder/whiteout-old-cpu"
  [[ $(qemu-x86_64 -cpu qemu64 "$folder/whiteout" 2>&1 </dev/null) = *whiteout-old-cpu* ]] || fail "the AVX2 build does not warn an old CPU"
}

linux_arm64() {
  need qemu-aarch64=qemu-user
  need aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu,libc6-dev-arm64-cross
  scripts/build-native.sh "$folder/whiteout" "$(linux_target aarch64)" "$static -Clinker=aarch64-linux-gnu-gcc"
  check qemu-aarch64 "$folder/whiteout"
}

# Rust ships no profiler for this target.
windows_x86_64() {
  need x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64-win32
  need wine=wine,wine64
  scripts/build-native.sh "$folder/whiteout.exe" x86_64-pc-windows-gnu "$static $avx2"
  scripts/build-native.sh "$folder/whiteout-old-cpu.exe" x86_64-pc-windows-gnu "$static"
  export WINEDEBUG=-all WINEPREFIX=$PWD/target/wine
  wine wineboot
  # Windows 10 has this library, from which Rust takes random numbers. Wine before 8.15 lacks it.
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  if [ ! -f "$library" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$stage/random.def"
    x86_64-w64-mingw32-gcc -shared -o "$library" "$stage/random.def"
  fi
  for program in "$folder"/*.exe; do check wine "$program"; done
}

macos_arm64() {
  scripts/build-native.sh "$folder/whiteout" aarch64-apple-darwin -Cstrip=symbols pgo
  check "$folder/whiteout"
}

mkdir -p release
for platform in "${platforms[@]}"; do
  name=whiteout-$version-$platform
  folder=$stage/$name
  rm -rf "$folder" release/"$name".*
  mkdir -p "$folder"
  package=whiteout
  case $platform in
    linux-x86_64) linux_x86_64 ;;
    linux-arm64) linux_arm64 ;;
    windows-x86_64) windows_x86_64 ;;
    macos-arm64) macos_arm64 ;;
    node)
      make site
      cp -R dist/engine/{st,whiteout-uci.mjs,package.json} "$folder"
      check node "$folder/whiteout-uci.mjs"
      package=whiteout-wasm
      ;;
    site)
      make site
      cp -R dist/. "$folder"
      ;;
    *) fail "there is no platform '$platform'" ;;
  esac
  if [ "$platform" != site ]; then
    cp LICENSE docs/{desktop,uci}.md "$folder"
    node scripts/licences.mjs "$package" >"$folder/THIRD-PARTY.txt"
  fi
  if [[ $platform = windows* ]]; then
    need zip
    (cd "$stage" && zip -qr "$OLDPWD/release/$name.zip" "$name")
  else
    tar -czf "release/$name.tar.gz" -C "$stage" "$name"
  fi
done
(cd release && shasum -a 256 whiteout-* >SHA256SUMS && cat SHA256SUMS)
