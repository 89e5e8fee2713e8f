name: Prepare
description: Installs Node.js, and restores the tools that earlier runs downloaded
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 20
    - uses: actions/cache@v4
      with:
        path: ~/.cache/whiteout
        key: tools-${{ runner.os }}-${{ github.job }}-${{ hashFiles('Cargo.toml', 'scripts/tools.sh') }}
