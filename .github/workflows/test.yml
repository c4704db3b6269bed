name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CGO_ENABLED: "0"
  GOTOOLCHAIN: local

jobs:
  linux:
    name: Linux, and the packages
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
      - run: scripts/package --test all
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/dist/inlens*

  macos:
    name: macOS, from source
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.3
          cache: false
      - run: scripts/test -R '^(unit|replay)/'

  packages:
    name: The package for ${{ matrix.platform }}
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, program: inlens }
          - { platform: darwin-arm64, runner: macos-15, program: inlens }
          - { platform: darwin-x64, runner: macos-15-intel, program: inlens }
          - { platform: win32-x64, runner: windows-2025, program: inlens.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.3
          cache: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: packages
      - name: Play the sessions to it
        env:
          PLATFORM: ${{ matrix.platform }}
          PROGRAM: ${{ matrix.program }}
          PYTHONUTF8: "1"
        run: |
          cmake -E tar xf packages/inlens-*-"$PLATFORM".[tz]*
          python tests/replay/play --inlens inlens-*-"$PLATFORM/bin/$PROGRAM" tests/replay/*/*.session
