// Programs that MLIR 21 gets wrong on the way to LLVM IR. The test has
// mlir-runner give another value than the interpreter.

// Eight lanes are read from one byte, where the memref has eight.
func.func @f(%m: memref<8xi1>) -> i1 {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %c5 = arith.constant 5 : index
  memref.store %true, %m[%c5] : memref<8xi1>
  %v = vector.transfer_read %m[%c0], %true {in_bounds = [true]} : memref<8xi1>, vector<8xi1>
  %lane = vector.extract %v[5] : i1 from vector<8xi1>
  return %lane : i1
}

// -----
// The global is filled with +0.
func.func @f() -> tensor<2xf32> {
  %zeros = arith.constant dense<-0.0> : tensor<2xf32>
  return %zeros : tensor<2xf32>
}

// -----
// The lane that is masked off counts as the negative number nearest to 0.
func.func @f() -> f32 {
  %v = arith.constant dense<[-2.0, -3.0]> : vector<2xf32>
  %mask = vector.constant_mask [1] : vector<2xi1>
  %max = vector.mask %mask {
    vector.reduction <maximumf>, %v : vector<2xf32> into f32
  } : vector<2xi1> -> f32
  return %max : f32
}

// -----
// The product is rounded, though the op is documented to fuse.
func.func @f(%m: memref<1xf16>) -> f16 {
  %c0 = arith.constant 0 : index
  %x = arith.constant -2.501953125 : f16
  memref.store %x, %m[%c0] : memref<1xf16>
  %a = vector.load %m[%c0] : memref<1xf16>, vector<1xf16>
  %c = arith.constant dense<-2.498046875> : vector<1xf16>
  %sum = vector.fma %a, %a, %c : vector<1xf16>
  %lane = vector.extract %sum[0] : f16 from vector<1xf16>
  return %lane : f16
}
