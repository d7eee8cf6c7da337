name: Tests

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        stages: [lint core, game window, site browser other-browsers, systems arm]
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          name: ${{ matrix.stages }}
      - run: .ci/run ${{ matrix.stages }}
