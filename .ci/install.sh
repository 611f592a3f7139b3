# shellcheck shell=bash
# Installs what .ci/run needs beyond stable Rust, and exports where it is. For Debian or Ubuntu on
# x86-64, with micromamba for what only conda-forge has.

tools=${XDG_CACHE_HOME:-$HOME/.cache}/judge-ci

# from_conda_forge FOLDER PACKAGE...
from_conda_forge() {
    local prefix=$tools/$1
    shift
    [[ -e $prefix/.complete ]] && return
    micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 &&
        touch "$prefix/.complete"
}

# rustc_of VERSION [TARGET...] prints the path of that compiler.
rustc_of() {
    local version=$1
    shift
    if timeout 180 rustup toolchain install --no-self-update --profile minimal "${@/#/--target=}" \
        -- "$version" >&2; then
        rustup which --toolchain "$version" rustc
    else
        from_conda_forge "rust-$version" "rust=$version" "${@/#/rust-std-}" &&
            echo "$tools/rust-$version/bin/rustc"
    fi
}

# Only rustup has Miri, and not every machine can reach its server.
install_miri() {
    { cargo +nightly miri --version && rustup +nightly component list --installed | grep -x rust-src; } ||
        timeout 180 rustup toolchain install --no-self-update --profile minimal --component miri,rust-src nightly
}

packages=(g++ gcc-aarch64-linux-gnu jq libc6-dev-arm64-cross qemu-user shellcheck)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${packages[@]}" >/dev/null
fi
{ cargo fmt --version && cargo clippy --version; } || rustup component add rustfmt clippy

from_conda_forge actionlint actionlint
from_conda_forge gxx-7 gxx_linux-64=7
PATH=$PATH:$tools/actionlint/bin

JUDGE_CXX=$tools/gxx-7/bin/x86_64-conda-linux-gnu-g++
JUDGE_RUSTC_1_48=$(rustc_of 1.48)
JUDGE_RUSTC_1_75=$(rustc_of 1.75)
JUDGE_RUSTC_1_89=$(rustc_of 1.89)
CROSS_RUSTC=$(rustc_of 1.94 aarch64-unknown-linux-gnu aarch64-apple-darwin x86_64-pc-windows-msvc)
export JUDGE_CXX JUDGE_RUSTC_1_48 JUDGE_RUSTC_1_75 JUDGE_RUSTC_1_89 CROSS_RUSTC
