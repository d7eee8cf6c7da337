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
        stages: [lint core, game window, site browser]
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          name: ${{ matrix.stages }}
      - name: Install actionlint
        if: contains(matrix.stages, 'lint')
        run: GOBIN=~/.cargo/bin go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
      - run: .ci/run ${{ matrix.stages }}
