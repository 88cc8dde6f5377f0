name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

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
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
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
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" sh -ec '. scripts/setup.sh'
      - run: uv run --locked pytest -n auto --maxprocesses 4
