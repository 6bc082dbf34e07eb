name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os != 'Windows'
        run: make test PYTHON=python
      # Windows has no make, and the linters have run elsewhere.
      - if: runner.os == 'Windows'
        run: python -m pip install --editable ".[dev]"
      - if: runner.os == 'Windows'
        run: python -m pytest -q -n auto
