#!/usr/bin/env bash
# Makes a bundle of a few tests, and runs it elsewhere with an empty environment.
set -euo pipefail

run() {
  local status=0
  env -i "${@:2}" >"$TEST_TMPDIR/out" 2>&1 || status=$?
  cat "$TEST_TMPDIR/out"
  ((status == $1))
}
shows() { grep -Eq "$1" "$TEST_TMPDIR/out"; }

env -u XML_OUTPUT_FILE GTEST_FILTER='ViewsTest.Subviews*:*/6x13x3' \
  e2e_tests/bundle/make sm_90 "$TEST_TMPDIR/made"
bundle="$TEST_TMPDIR/moved here"
mv "$TEST_TMPDIR/made" "$bundle"

run 0 "$bundle/run.sh" --device=sim
shows '^tests on Tileproof sm_90 emulator: 5 of 5 launches right$'
shows '^conv-small +right'
shows '^batched-small +right'
shows '^f16-8192 +skipped'

# The stand-in for the driver runs nothing, so all that it gives back is wrong.
mkdir "$TEST_TMPDIR/driver"
cp runtime/cuda/libfake_cuda.so "$TEST_TMPDIR/driver/libcuda.so.1"
run 1 LD_LIBRARY_PATH="$TEST_TMPDIR/driver" "$bundle/run.sh" tests
shows '^FAILED launches/ViewsTest.Subviews.* differ; '
shows '^tests on GPU 1: 0 of 5 launches right: FAILED'
run 1 LD_LIBRARY_PATH="$TEST_TMPDIR/driver" "$bundle/bin/benchmark" cuda \
  "$bundle/benchmarks/small-256.tpkg"
shows '^Tileproof: element 0 is 0, not '
