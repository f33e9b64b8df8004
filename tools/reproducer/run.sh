#!/usr/bin/env bash
# Runs source.mlir and target.mlir on the inputs beside them, and compares what
# they print. It needs mlir-opt and mlir-runner of MLIR 21 on PATH. As diff
# does, it exits 1 if they differ, 0 if they do not, and 2 if it cannot tell.
set -uo pipefail
cd "$(dirname "$0")" || exit 2

# What Tileproof found: a wrong output, undefined behaviour, or a race.
fault=output

give_up() {
  echo "error: $1" >&2
  exit 2
}

runner=$(command -v mlir-runner) || give_up "mlir-runner is not on PATH"
libraries=("$(dirname "$(realpath "$runner")")"/../lib/libmlir_c_runner_utils.so*)
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT

# A loop that holds a memref.alloca needs a deep stack.
ulimit -s hard

checks=()
[[ $fault == undefined ]] && checks=(--generate-runtime-verification)

# Nothing is folded before bufferization, as a folder may have the very fault.
# --arith-expand is left out: its maximumf loses the sign of a zero.
compile() {
  mlir-opt "$1.mlir" -o "$work/$1.mlir" \
    --transform-preload-library=transform-library-paths=lower.mlir --transform-interpreter \
    --convert-elementwise-to-linalg \
    --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
    --convert-bufferization-to-memref --scf-forall-to-for --lower-vector-mask --lower-vector-multi-reduction \
    --convert-vector-to-scf=full-unroll --lower-affine "${checks[@]}" --convert-linalg-to-loops \
    --memref-expand --expand-strided-metadata --lower-affine --convert-scf-to-cf \
    --convert-vector-to-llvm --convert-math-to-llvm --convert-math-to-libm \
    --convert-arith-to-llvm --convert-to-llvm --reconcile-unrealized-casts || give_up "mlir-opt cannot lower $1.mlir"
}

# New memory is filled with 0x7f bytes, so that a value that was never set shows.
run() {
  GLIBC_TUNABLES=glibc.malloc.perturb=128:glibc.malloc.tcache_count=0 LLVM_DISABLE_SYMBOLIZATION=1 \
    timeout --foreground "$2" stdbuf -oL mlir-runner "$work/$1.mlir" -O1 --entry-point-result=void \
    --shared-libs="${libraries[0]}" >"$work/$1.txt" 2>"$work/$1.errors"
}

echo "Tileproof says:"
cat verdict.txt
compile source
compile target
echo "mlir-runner says:"
run source 0 ||
  give_up "the source fails with status $?: $(grep -A 3 '^ERROR' "$work/source.txt")$(cat "$work/source.errors")"
# Only an undefined program may never end.
limit=0
[[ $fault == undefined ]] && limit=$((10 + 10 * SECONDS))
run target "$limit" 2>/dev/null
status=$?

if ((status == 124)); then
  echo "  target: still runs after $limit s"
elif ((status > 128)) && [[ $fault == undefined ]]; then
  echo "  target: stops with SIG$(kill -l "$status")"
  grep -A 3 '^ERROR' "$work/target.txt" | sed 's/^/    /'
elif ((status != 0)); then
  give_up "the target fails with status $status: $(cat "$work/target.errors")"
elif ! cmp -s "$work/source.txt" "$work/target.txt"; then
  paste "$work/source.txt" "$work/target.txt" |
    awk -F '\t' '$1 != $2 { print "  source: " $1 "\n  target: " $2; exit }'
else
  case $fault in
    race) echo "  no difference: it runs parallel iterations one by one, which can hide a race" ;;
    undefined) echo "  no difference: undefined behaviour need not show, and not every op has a check" ;;
    *) echo "  no difference: in both, $(cat "$work/source.txt")" ;;
  esac
  exit 0
fi
exit 1
