# A tag such as v0.1.0 makes a release. Started by hand, this only builds and tries.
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
    uses: ./.github/workflows/test.yml

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on no older glibc than the one it was built on.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      UV_PYTHON_DOWNLOADS: never
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short | tr -d '\r')"
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" sh -ec '. scripts/setup.sh'
      - name: Try the wheel
        run: uv run --locked python packaging/try_install.py
      - name: Build and try the bundle
        run: uv run --locked --group bundle python packaging/bundle.py
      - name: Build the wheel and the sdist
        if: runner.os == 'Linux'
        run: uv build
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
            dist/*.whl
          if-no-files-found: error
      - name: Keep the screenshot
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: screenshot-${{ matrix.os }}
          path: build/trial.png

  release:
    if: github.event_name == 'push'
    needs: [test, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - name: Attach everything to the tag's release
        run: |
          (cd dist && sha256sum compline-* >SHA256SUMS)
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "Compline $GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
