#!/usr/bin/env bash
# Runs the example for each vendor's target.
set -euo pipefail

for target in gfx942 sm_90; do
  package=$TEST_TMPDIR/$target.tpkg
  tools/tileproof compile examples/c_api/multiply.mlir --target="$target" -o "$package"
  examples/multiply "$package" | tail -n +2 | diff - <(
    printf '%4d%4d\n' 14 32 32 77
    printf '%4d%4d%4d\n' 17 22 27 22 29 36 27 36 45
  )
done
