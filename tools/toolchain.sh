# shellcheck shell=bash
# Sourced by the scripts beside it: creates the toolchain of environment.yml on
# first use, and puts it on PATH. Sets $root (the checkout) and $cache.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${TILEPROOF_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tileproof}
mkdir -p "$cache"
cache=$(cd "$cache" && pwd)
# Named after its recipe, so that a change to it gives a new toolchain, and
# nothing that the old one built is taken from the cache.
prefix=$cache/env-$(sha256sum <"$root/environment.yml" | cut -c1-12)

create_toolchain() {
  [[ -e $prefix/.complete ]] && return
  local installer
  if installer=$(command -v micromamba); then
    set -- "$installer" create
  elif installer=$(command -v mamba || command -v conda); then
    set -- "$installer" env create
  else
    cat >&2 <<'END'
error: the toolchain is installed with micromamba, mamba or conda, and none is on PATH.
Install micromamba, which needs no root, and run this command again:
  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
END
    return 1
  fi
  echo "Creating the toolchain in $prefix (a 700 MB download, once)." >&2
  rm -rf "$prefix"
  "$@" --yes --quiet --prefix "$prefix" --file "$root/environment.yml" >&2 &&
    touch "$prefix/.complete"
}

if [[ ! -e $prefix/.complete ]]; then
  (flock 9 && create_toolchain) 9>"$prefix.lock" || exit 1
fi

export CONDA_PREFIX=$prefix CC=$prefix/bin/clang JAVA_HOME=$prefix/lib/jvm
export PATH=$prefix/bin:$PATH
