# Builds and proves each installer on its own system. A tag such as v0.1.0 also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: deb, system: ubuntu-24.04 }
          - { target: windows, system: windows-2025 }
          - { target: macos, system: macos-15 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build
        run: python packaging/build "$TARGET"
      - name: Install, use and uninstall, in a clean Debian
        if: matrix.target == 'deb'
        run: sudo "$(command -v python)" packaging/verify deb
      - name: Install, use and uninstall
        if: matrix.target != 'deb'
        run: python packaging/verify "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: installer
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if ! compgen -G "dist/*-${GITHUB_REF_NAME#v}-setup.exe"; then
            echo "The tag $GITHUB_REF_NAME is not the version that was built." >&2
            exit 1
          fi
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
