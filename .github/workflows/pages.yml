# Publishes main at the root of the gh-pages branch, beside the previews of pull requests.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency: pages

jobs:
  deploy:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          name: site browser other-browsers
      - run: .ci/run site browser other-browsers
      - run: scripts/web licences
      - uses: JamesIves/github-pages-deploy-action@v4
        with:
          folder: dist
          clean-exclude: pr-preview/
          force: false
