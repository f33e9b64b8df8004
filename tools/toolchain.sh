# shellcheck shell=bash
# Sourced by the scripts beside it: creates the toolchain of environment.yml on
# first use, and puts it on PATH. Sets $root (the checkout) and $cache.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${TILEPROOF_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tileproof}
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
prefix=$(TILEPROOF_CACHE=$cache "$root/tools/environment" "$root/environment.yml") || exit 1

export TILEPROOF_CACHE=$cache CONDA_PREFIX=$prefix CC=$prefix/bin/clang JAVA_HOME=$prefix/lib/jvm
export PATH=$prefix/bin:$PATH
