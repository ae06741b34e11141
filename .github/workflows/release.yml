# On a tag, builds the wheels, the archives and the image, and keeps them with the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  binaries:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
    env:
      TARGET: ${{ matrix.target }}
      SUFFIX: ${{ matrix.suffix }}
      # So that Windows needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: stable
          # glibc 2.17. Other systems ignore it.
          manylinux: "2014"
          args: --release --locked --strip --out wheels
      - name: Install the wheel and play a game
        run: |
          python -m pip install --no-index --find-links wheels kingsnake-battlesnake
          kingsnake play level3 classic --seed 1
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(kingsnake --version | tr -d '\r')" = "kingsnake ${GITHUB_REF_NAME#v}"
      - name: Pack the same binary as an archive
        run: |
          name="kingsnake-$TARGET"
          mkdir "$name" archives
          cp "target/$TARGET/release/kingsnake$SUFFIX" LICENSE README.md CHANGELOG.md "$name"
          cp -R docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$name.zip" "$name"
          else
            tar czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: |
            wheels
            archives
          if-no-files-found: error

  image:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: docker/setup-buildx-action@v3
      - uses: docker/build-push-action@v6
        with:
          context: .
          tags: kingsnake:latest
          outputs: type=docker,dest=${{ runner.temp }}/kingsnake-image.tar
      - name: Play a game in the image
        run: |
          docker load --input "$RUNNER_TEMP/kingsnake-image.tar"
          docker run --rm kingsnake play level3 classic --seed 1
      - uses: actions/upload-artifact@v6
        with:
          name: image
          path: ${{ runner.temp }}/kingsnake-image.tar
