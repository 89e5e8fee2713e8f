name: Test
# Pages calls this for each push to main, and Release for each tag.
on:
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      - run: make test
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
      # With the system's own Bash and make, as on a new Mac.
      - run: |
          mkdir "$RUNNER_TEMP/system" && ln -s /bin/bash /usr/bin/make "$RUNNER_TEMP/system"
          echo "$RUNNER_TEMP/system" >>"$GITHUB_PATH"
      - run: make test-rust test-site TESTS="engine-wasm/tests/node.test.mjs web/tests/play.test.mjs"
  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal --target wasm32-unknown-unknown
          cargo "+$version" check --locked --workspace
          cargo "+$version" check --locked -p whiteout-web -p whiteout-wasm --target wasm32-unknown-unknown
