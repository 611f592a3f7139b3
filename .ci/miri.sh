#!/usr/bin/env bash
# Runs judge-io's tests under Miri, on each of its paths. It needs a nightly compiler with Miri.
set -euo pipefail
cd "$(dirname "$0")/.."

# Without these flags, Miri's CPU has no AVX2.
export RUSTFLAGS='-C target-feature=+avx2,+lzcnt,+popcnt'
miri() { cargo +nightly miri test --quiet -p judge-io "$@"; }

miri --features proconio --lib --test reading --test writing
miri --features force-portable --test reading --test writing
miri --no-default-features --test reading --test writing
MIRIFLAGS=-Zmiri-disable-isolation miri --test processes -- --be chorus >/dev/null
seq 100 | MIRIFLAGS=-Zmiri-disable-isolation miri --features proconio --test processes -- --be anywhere |
    grep -x 5050
