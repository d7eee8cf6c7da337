# Publishes each pull request under pr-preview/, links to it in a comment, and removes it on closing.
name: Preview

on:
  pull_request:
    types: [opened, reopened, synchronize, closed]

permissions:
  contents: write
  pages: read
  pull-requests: write

concurrency:
  group: preview-${{ github.event.number }}
  cancel-in-progress: true

jobs:
  preview:
    # A preview has a store of its own, but its code could read the site's, so forks get none.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - if: github.event.action != 'closed'
        uses: ./.github/actions/rust
        with:
          name: site browser other-browsers
      - if: github.event.action != 'closed'
        run: scripts/web build && scripts/web licences
      # An empty folder removes the preview.
      - run: mkdir -p dist
      - uses: JamesIves/github-pages-deploy-action@v4
        with:
          folder: dist
          target-folder: pr-preview/pr-${{ github.event.number }}
          force: false
      - if: contains(fromJSON('["opened", "reopened"]'), github.event.action)
        run: |
          site=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url)
          gh pr comment "$NUMBER" --body "Preview: ${site%/}/pr-preview/pr-$NUMBER/"
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
