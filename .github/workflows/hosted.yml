# Tests on real Windows and macOS, and the download for a release.
# This workflow has been checked by actionlint, and has never been run.
name: Hosted

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -q -n auto -m "not excel"
        env:
          CI: "false" # these machines have no LibreOffice, so its tests may skip

  download:
    if: github.event_name == 'release'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: python3 installer/build.py pysheet-windows.zip
        shell: bash -el {0}
      - run: gh release upload "$GITHUB_REF_NAME" pysheet-windows.zip
        env:
          GH_TOKEN: ${{ github.token }}
