// A proved pass exits 0 and says so beside upstream's unchecked ones.
// RUN: tileproof-opt %s --tp-squeeze-unit-batch --tp-distribute --canonicalize 2>&1 | FileCheck %s --check-prefix=PROVED
// RUN: tileproof-opt %s --pass-pipeline='builtin.module(func.func(tp-squeeze-unit-batch,tp-distribute,cse))' 2>&1 | FileCheck %s --check-prefix=PROVED
// PROVED: tp-squeeze-unit-batch changed nothing
// PROVED: tp-distribute is proved
// PROVED: scf.forall

// A refuted pass exits 1 and leaves the output as it was.
// RUN: out=$TEST_TMPDIR/out.mlir; echo untouched > $out
// RUN: (tileproof-opt %s --tp-distribute --tp-tile-inner-levels -o $out 2>&1 || echo "exit $?"; cat $out) | FileCheck %s --check-prefix=REFUTED
// REFUTED: tp-tile-inner-levels is refuted
// REFUTED: reassoc
// REFUTED: exit 1
// REFUTED-NEXT: untouched

// RUN: tileproof-opt %s --tp-distribute --tp-tile-inner-levels --allow=reassoc -o $out
// RUN: FileCheck %s --check-prefix=ALLOWED < $out
// ALLOWED: scf.for %

// Bad input and usage exit 2.
// RUN: (sed 's/\[1, 0, 0, 2\]/[1]/' %s | tileproof-opt 2>&1 || echo "exit $?") | FileCheck %s --check-prefix=MALFORMED
// RUN: for flag in --tp-no-such-pass --allow=anything --timeout=soon --pass-pipeline=cse -o=/no/such/folder/x; do (tileproof-opt %s $flag || echo "exit $?") | grep -x 'exit 2'; done

// Each part keeps the line numbers of the file.
// RUN: (printf 'module {}\n// -----\nnonsense\n' | tileproof-opt --split-input-file 2>&1 || echo "exit $?") | FileCheck %s --check-prefix=SPLIT
// SPLIT: <stdin>:3:1: error:
// SPLIT: exit 2

func.func @f(%a: tensor<3x8x4xf32>, %b: tensor<3x4x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  // MALFORMED: <stdin>:[[@LINE+2]]:8: error: 'linalg.batch_reduce_matmul' op needs 4 tile sizes
  // MALFORMED-NEXT: exit 2
  %r = linalg.batch_reduce_matmul {lowering_config = #tp.lowering_config<tile_sizes = [[0, 4, 4, 0], [1, 0, 0, 2]], tile_interchange = [[0, 1, 2, 3], [3, 0, 1, 2]]>}
      ins(%a, %b : tensor<3x8x4xf32>, tensor<3x4x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}
