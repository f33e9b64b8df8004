// Adds to each element the one above and to the right of it, row by row.
// MLIR 21's --affine-loop-tile miscompiles it: see docs/tutorial.md.
func.func @scan(%grid: memref<32x32xf32>) {
  affine.for %i = 1 to 32 {
    affine.for %j = 0 to 31 {
      %above = affine.load %grid[%i - 1, %j + 1] : memref<32x32xf32>
      %own = affine.load %grid[%i, %j] : memref<32x32xf32>
      %sum = arith.addf %own, %above : f32
      affine.store %sum, %grid[%i, %j] : memref<32x32xf32>
    }
  }
  return
}
