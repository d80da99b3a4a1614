name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      - run: .ci/run

  # The linters and the tests in a browser run only above.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: requirements.lock
      - run: python -m pip install --requirement requirements.lock --editable .
      - name: Fill a grid, which compiles the kernel
        run: gridwright fill examples/themed.txt --first
      - name: Fill it with the kernel from the cache
        run: gridwright fill examples/themed.txt --first
      - run: python -m pytest -ra
        env:
          # For the tests' own files. A test checks that the source names every encoding.
          PYTHONUTF8: "1"
