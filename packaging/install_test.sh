#!/usr/bin/env bash
# Installs the archive and the conda package, and uses each on a machine that
# has nothing else but glibc.
set -euo pipefail
bwrap=$(realpath ../conda_tools/bin/bwrap)
micromamba=$(realpath ../conda_tools/bin/micromamba)
mlir_opt=$(realpath ../env/bin/mlir-opt)
archive=$(realpath packaging/*.tar.gz)
package=$(realpath packaging/*.conda)
cd "$TEST_TMPDIR"

glibc=()
for name in ld-linux-x86-64.so.2 libc.so.6 libdl.so.2 libm.so.6 libpthread.so.0 librt.so.1; do
  path=$(dirname "$(realpath /lib64/ld-linux-x86-64.so.2)")/$name
  glibc+=(--ro-bind "$path" "$path")
done

# Runs a program of the installation in $prefix, from yet another path.
alone() {
  "$bwrap" --unshare-user --clearenv "${glibc[@]}" --ro-bind /lib64/ld-linux-x86-64.so.2{,} \
    --ro-bind /proc /proc --tmpfs /tmp --ro-bind "$prefix" "/some where" --bind "$PWD/work" /work --chdir /work \
    "/some where/bin/$1" "${@:2}"
}
if ! "$bwrap" --unshare-user --ro-bind / / true; then
  echo "This machine allows no user namespaces, so the toolchain is not hidden."
  alone() { (cd work && env -i "$prefix/bin/$1" "${@:2}"); }
fi

# expect EXIT_CODE TEXT PROGRAM ARGUMENT...
expect() {
  local code=0
  alone "${@:3}" >output 2>&1 || code=$?
  ((code == $1)) && grep -qF "$2" output && return
  echo "In $prefix, '${*:3}' should exit $1 and print '$2', but exits $code:"
  cat output
  exit 1
}

use() {
  prefix=$PWD/$1
  rm -rf work
  cp -R "$2/examples" work
  "$mlir_opt" work/skewed_scan.mlir --cse --affine-loop-tile=tile-size=8 --mlir-print-ir-after-all 2>work/log >/dev/null
  for program in tileproof tileproof-opt tileproof-launch; do
    expect 0 "tileproof $version " "$program" --version
  done
  expect 0 "is proved" tileproof check matmul.mlir matmul_tiled.mlir
  expect 1 "is refuted" tileproof check matmul.mlir matmul_tiled_wrong.mlir
  expect 1 "first wrong pass: affine-loop-tile" tileproof trace log
  expect 0 "is proved" tileproof-opt matmul.mlir --tp-distribute
  for target in gfx942 sm_90; do
    expect 0 "matches the source" tileproof run bazel/add.mlir --target="$target" --device=sim
  done
  expect 0 "wrote add.tpkg" tileproof compile bazel/add.mlir -o add.tpkg
  expect 0 "2xf32=4,5" tileproof-launch add.tpkg --input=2xf32=1,2 --input=2xf32=3 --device=sim
  # The libraries find theirs too, also through the conda package's links.
  if ldd "$prefix"/lib/*.so | grep -E 'absl|z3|stdc|not found' | grep -vF "$prefix"; then exit 1; fi
}

mkdir unpacked
tar -xf "$archive" -C unpacked --strip-components=1
version=$(grep -om1 '^## [0-9.]*' unpacked/CHANGELOG.md | cut -c4-)
use unpacked unpacked

HOME=$PWD "$micromamba" create --yes --quiet --offline --no-rc --root-prefix "$PWD/mamba" --prefix "$PWD/conda" "$package"
use conda conda/opt/tileproof
