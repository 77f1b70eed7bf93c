# A tag such as v0.2.0 makes a draft of a release. Nothing is sent to a registry.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  machines:
    strategy:
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - run: cargo +stable xtask pack
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: "2_28"
          args: --release --locked --manifest-path crates/python/Cargo.toml --out wheels
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.system }}
          path: target/dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: wheels

  anywhere:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --target wasm32-unknown-unknown
      - run: cargo +stable xtask site
      - run: install -D -m 644 target/site/index.html files/sixtyfour.html
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path crates/python/Cargo.toml --out files
      - uses: actions/upload-artifact@v7
        with:
          name: anywhere
          path: files

  draft:
    needs: [machines, anywhere]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum -- sixtyfour* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" -- sixtyfour* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
