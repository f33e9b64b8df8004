// A wrong pass fails its test. This one stays wrong until MLIR is mended.
// XFAIL: *
// RUN: mlir-opt %S/../skewed_scan.mlir --affine-loop-tile=tile-size=8 | tileproof check %S/../skewed_scan.mlir -
