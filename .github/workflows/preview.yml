# Publishes each pull request under pr-preview/, links to it in a comment, and removes it on closing.
name: Preview

on:
  pull_request:
    types: [opened, reopened, synchronize, closed]

permissions:
  contents: write
  pull-requests: write

concurrency:
  group: preview-${{ github.event.number }}
  cancel-in-progress: true

jobs:
  preview:
    # A preview shares the site's origin and its players' saved scenes, so forks get none.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - if: github.event.action != 'closed'
        uses: ./.github/actions/rust
        with:
          name: site browser
      - if: github.event.action != 'closed'
        run: scripts/web build && scripts/web licences
      - uses: rossjrw/pr-preview-action@v1
        with:
          source-dir: dist
