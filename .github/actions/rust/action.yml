name: Rust
description: Install Rust, and keep crates, tools and builds from one run to the next
inputs:
  name:
    description: Jobs with the same name share a cache
    required: true
runs:
  using: composite
  steps:
    - name: Use the oldest supported Rust
      shell: bash
      run: rustup toolchain install 1.95 --profile default && rustup default 1.95
    - uses: actions/cache@v5
      with:
        path: |
          ~/.cargo/registry
          ~/.cache/vivarium
        key: ${{ inputs.name }}-${{ hashFiles('Cargo.lock') }}
        restore-keys: ${{ inputs.name }}-
