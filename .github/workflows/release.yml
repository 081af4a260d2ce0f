# A tag such as v0.2.0 builds the programs, the wheels and the checking page, tries each on its own
# system, and attaches them to a draft release. A run by hand only builds and tries them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # The built-in files must be the same on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          manylinux: "2_28"
          args: --release --out wheels
      - name: Try the wheel
        run: .ci/try-wheel wheels/*.whl
      - name: Pack the program that is in the wheel
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir files gridproof
          cp unpacked/*.data/scripts/gridproof* LICENSE-* gridproof
          chmod +x gridproof/gridproof*
          cp wheels/*.whl files
          if [[ $TARGET == *windows* ]]; then
            python -m zipfile --create "files/gridproof-$TARGET.zip" gridproof
          else
            tar -czf "files/gridproof-$TARGET.tar.gz" gridproof
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: files

  checking-page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --target wasm32-unknown-unknown
      - run: crates/web/build-page
        env:
          RUSTUP_TOOLCHAIN: stable
      - uses: actions/upload-artifact@v4
        with:
          name: checking-page
          path: target/gridproof-check.html

  draft:
    if: github.ref_type == 'tag'
    needs: [program, checking-page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true
      - run: sha256sum -- * >SHA256SUMS
        working-directory: files
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes files/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
