# A tag such as v1.2.3 makes a draft release with the programs for each system, the site and the wheels.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # The desktop game's links point here: at the variable VIVARIUM_SITE, or else at the Pages site.
  address:
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      site: ${{ steps.find.outputs.site }}
    steps:
      - id: find
        run: |
          if [ -z "$SITE" ] && ! SITE=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            SITE=
            echo "::warning::No site was found, so this release offers files in place of links."
          fi
          echo "site=$SITE" >>"$GITHUB_OUTPUT"
        env:
          GH_TOKEN: ${{ github.token }}
          SITE: ${{ vars.VIVARIUM_SITE }}

  programs:
    needs: address
    strategy:
      matrix:
        include:
          # An older Debian links against a glibc that more systems have.
          - { runner: ubuntu-latest, system: linux-x86_64, container: "rust:1-bullseye" }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: windows-latest, system: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      NAME: vivarium-${{ github.ref_name }}-${{ matrix.system }}
      SUFFIX: ${{ matrix.suffix }}
      VIVARIUM_SITE: ${{ needs.address.outputs.site }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          name: ${{ matrix.system }}
      - run: cargo test --locked --release
      # Beside the game, the command line would be linked with much of Bevy.
      - run: cargo build --locked --release --no-default-features --features cli
      - name: Pack
        run: |
          mkdir "$NAME" archives
          cp -r target/release/vivarium{,-cli}"$SUFFIX" README.md CHANGELOG.md docs "$NAME"
          scripts/licences "$NAME" --target "$(rustc --print host-tuple)"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.system }}
          path: archives

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          name: site browser other-browsers
      - run: .ci/run site browser other-browsers
      - run: scripts/web licences && tar -czf "vivarium-$GITHUB_REF_NAME-web.tar.gz" -C dist .
      - uses: actions/upload-artifact@v6
        with:
          name: web
          path: vivarium-*-web.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: notebook-player
          path: python/vivarium_life/player.js

  wheels:
    needs: site
    strategy:
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          name: wheel ${{ matrix.runner }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v7
        with:
          name: notebook-player
          path: python/vivarium_life
      - run: scripts/licences python/vivarium_life --manifest-path python/Cargo.toml
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out wheels
          manylinux: 2_28
      - run: pip install wheels/*.whl --requirement python/checks.txt && pytest
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels

  publish:
    needs: [programs, site, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum vivarium* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes vivarium* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
