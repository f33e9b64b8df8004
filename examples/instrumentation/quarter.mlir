func.func @quarter(%x: i32) -> i32 {
  %four = arith.constant 4 : i32
  %result = arith.divsi %x, %four : i32
  return %result : i32
}
