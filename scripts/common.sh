# shellcheck shell=bash
# Sourced by the scripts. It moves to the project's root and says where tools and builds are kept.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

cache=${VIVARIUM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/vivarium}
tools=$cache/web-tools
# conda-forge has no libraries for other targets with Rust 1.95.
conda_rust=1.96.0

have() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

need_node_modules() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# Builds a crate's programs into the tools.
install_crate() {
  CARGO_TARGET_DIR=$cache/tools-target CARGO_PROFILE_RELEASE_OPT_LEVEL=1 \
    cargo install --force --root "$tools" "$@"
  rm -rf "$cache/tools-target"
}

# Adds conda-forge packages to the tools. Most machines lack micromamba, so callers need another way.
conda_install() {
  local action=create
  [ -d "$tools/conda-meta" ] && action=install
  micromamba "$action" --yes --quiet --prefix "$tools" --override-channels --channel conda-forge "$@"
}

has_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ]; }

# Makes sure that `cargo` can compile for a target: with rustup, or else with conda-forge's Rust.
need_target() {
  local target=$1
  export PATH=$tools/bin:$PATH
  if ! has_target "$target" && { [ -x "$tools/bin/rustc" ] || ! rustup target add "$target"; }; then
    have micromamba || fail "the $target target needs rustup, or else micromamba"
    conda_install "rust=$conda_rust" "rust-std-$target=$conda_rust"
    hash -r
  fi
}
