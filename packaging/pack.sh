#!/usr/bin/env bash
# Packs a release's folder as an archive and as a conda package.
#   pack.sh RATTLER_BUILD RECIPE VERSION FOLDER OUT.tar.gz OUT.conda
set -euo pipefail
rattler_build=$1 recipe=$2 version=$3 folder=$4 archive=$5 package=$6
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
release=$work/tileproof-$version

# Bazel has made every file read-only and executable.
cp -RL --no-preserve=mode "$folder" "$release"
chmod -R u=rwX,go=rX "$release"
chmod +x "$release"/bin/*

# With no owners or dates, the same build gives the same archive.
tar --directory="$work" --sort=name --owner=0 --group=0 --numeric-owner --mtime=2026-01-01Z \
  --use-compress-program='gzip -n3' --create --file="$archive" "${release##*/}"

cp "$recipe" "$work/recipe.yaml"
HOME=$work TILEPROOF_VERSION=$version TILEPROOF_RELEASE=$release "$rattler_build" build \
  --recipe "$work/recipe.yaml" --output-dir "$work/conda" --package-format conda:3 \
  --no-include-recipe --test skip --channel "file://$work/conda" >"$work/log" 2>&1 || {
  cat "$work/log"
  exit 1
}
mv "$work"/conda/linux-64/*.conda "$package"
