# Builds the program for each system. A tag such as v0.2.0 also gets a draft release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, ending: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # Where the links of `heterodox share` lead.
      HETERODOX_STUDIO: ${{ vars.HETERODOX_STUDIO || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
    steps:
      # Scripts and pictures are compiled in, and must keep their line ends.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Pack it with its licences
        run: |
          name="heterodox-$TARGET"
          mkdir "$name"
          cp "target/$TARGET/release/heterodox${{ matrix.ending }}" README.md "$name"
          node studio/licences.js "$TARGET" > "$name/licences.txt"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$name.zip" "$name"; else tar czf "$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: heterodox-${{ matrix.target }}.*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes heterodox-*
        env:
          GH_TOKEN: ${{ github.token }}
