# Tests and builds the program on each system. A tag such as v0.2.0 also gets a draft release.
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
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked --no-fail-fast

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a C library as new as the one it was linked with, so this one is old.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
      # Where the links of `heterodox share` lead.
      HETERODOX_STUDIO: ${{ vars.HETERODOX_STUDIO || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Pack it with its manual and licences
        run: |
          name="heterodox-$TARGET"
          mkdir "$name"
          cp "target/$TARGET/release/heterodox${{ matrix.ending }}" ./*.md LICENSE-* "$name"
          cp -R docs examples scripts "$name"
          node studio/licences.js "$TARGET" > "$name/licences.txt"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$name.zip" "$name"; else tar czf "$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: heterodox-${{ matrix.target }}.*

  publish:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes heterodox-*
        env:
          GH_TOKEN: ${{ github.token }}
