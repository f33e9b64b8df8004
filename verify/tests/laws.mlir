// The laws by which two terms match, each beside what it must not prove. A case
// computes many values, and each twin returns one of them in the source and
// another in the target.

// source signs_and_widenings
func.func @f(%x: f32, %y: f32, %d: f64) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %minus = arith.negf %x : f32
  %back = arith.negf %minus : f32
  %promised = arith.negf %minus fastmath<nnan> : f32
  %size = math.absf %x : f32
  %below = arith.negf %size : f32
  %half = arith.truncf %x : f32 to f16
  %rounded = arith.extf %half : f16 to f32
  %narrow = arith.truncf %d : f64 to f32
  %twice = arith.truncf %narrow : f32 to f16
  %once = arith.truncf %d : f64 to f16
  %in_two = arith.extf %twice : f16 to f32
  %in_one = arith.extf %once : f16 to f32
  %wide = arith.extf %x : f32 to f64
  %again = arith.truncf %wide : f64 to f32
  %times_one = arith.mulf %x, %one : f32
  %flagged_one = arith.mulf %x, %one fastmath<ninf> : f32
  %times_zero = arith.mulf %x, %zero : f32
  %plus_one = arith.addf %x, %one : f32
  %from_zero = arith.subf %zero, %x : f32
  %sum = arith.addf %x, %y : f32
  %plus_zero = arith.addf %sum, %zero : f32
  %less = arith.subf %x, %y : f32
  %more = arith.subf %y, %x : f32
  return %x : f32
}
// proved: return %x => return %back
// proved: return %x => return %again
// proved: return %x => return %times_one
// refuted: return %x => return %promised
// refuted: return %x => return %below
// refuted: return %x => return %rounded
// unknown: return %x => return %in_one | return %in_two
// refuted: return %x => return %flagged_one
// refuted nsz: return %x => return %times_zero
// refuted nsz: return %x => return %plus_one
// refuted: return %x => return %from_zero
// refuted: return %x => return %sum | return %plus_zero
// refuted: return %x => return %less | return %more

// source comparisons
func.func @f(%x: f32, %y: f32, %h: f16, %b: bf16, %c: i1, %d: f64, %e: f64) -> i1 {
  %false = arith.constant false
  %true = arith.constant true
  %one = arith.constant 1.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %less = arith.cmpf olt, %x, %y : f32
  %mirrored = arith.cmpf ogt, %y, %x : f32
  %promised = arith.cmpf ogt, %y, %x fastmath<nnan> : f32
  %swapped = arith.cmpf olt, %y, %x : f32
  %opposite = arith.cmpf uge, %x, %y : f32
  %not = arith.xori %opposite, %true : i1
  %perhaps = arith.xori %opposite, %c : i1
  %kept = arith.andi %opposite, %true : i1
  %small = arith.cmpf olt, %x, %one : f32
  %never = arith.cmpf olt, %x, %nan : f32
  %risky = arith.addf %x, %y fastmath<ninf> : f32
  %never_or_poison = arith.cmpf olt, %risky, %nan : f32
  %wide_h = arith.extf %h : f16 to f32
  %wide_b = arith.extf %b : bf16 to f32
  %mixed = arith.cmpf olt, %wide_h, %wide_b : f32
  %mixed_back = arith.cmpf ogt, %wide_b, %wide_h : f32
  %narrow_d = arith.truncf %d : f64 to f32
  %narrow_e = arith.truncf %e : f64 to f32
  %exact = arith.cmpf olt, %d, %e : f64
  %rough = arith.cmpf olt, %narrow_d, %narrow_e : f32
  return %less : i1
}
// proved: return %less => return %mirrored
// proved: return %less => return %not
// proved: return %less => return %false | return %never
// proved: return %less => return %mixed | return %mixed_back
// refuted: return %less => return %promised
// refuted: return %less => return %swapped
// refuted: return %less => return %perhaps
// refuted: return %less => return %kept
// refuted: return %less => return %false | return %small
// refuted: return %less => return %false | return %never_or_poison
// refuted: return %less => return %exact | return %rough

// source fusing_and_widening
func.func @f(%x: f16, %y: f16, %z: f16, %b: bf16) -> f16 {
  %product = arith.mulf %x, %y : f16
  %sum = arith.addf %product, %z : f16
  %fused = math.fma %x, %y, %z : f16
  %promised = math.fma %x, %y, %z fastmath<nnan> : f16
  %other_product = math.fma %x, %x, %z : f16
  %other_sum = math.fma %x, %y, %y : f16
  %difference = arith.subf %product, %z : f16
  %wide_x = arith.extf %x : f16 to f32
  %wide_y = arith.extf %y : f16 to f32
  %wide_z = arith.extf %z : f16 to f32
  %wide_b = arith.extf %b : bf16 to f32
  %wide_product = arith.mulf %wide_x, %wide_y : f32
  %wide_sum = arith.addf %wide_product, %wide_z : f32
  %widened = arith.truncf %wide_sum : f32 to f16
  return %sum : f16
}
// proved contract: return %sum => return %fused
// proved contract: return %sum => return %fused | return %sum
// proved widen: return %sum => return %widened
// refuted contract: return %sum => return %promised
// refuted contract: return %sum => return %other_product
// refuted contract: return %sum => return %other_sum
// refuted contract: return %sum => return %other_sum | return %sum
// refuted contract: return %sum => return %fused | return %difference
// refuted widen: return %sum => return %widened ; %wide_product, %wide_z => %wide_product, %wide_y
// refuted widen: return %sum => return %widened ; %wide_product, %wide_z => %wide_product, %wide_b
// refuted widen: return %sum => return %widened ; truncf %wide_sum => truncf %wide_sum fastmath<nnan>
// refuted widen: return %sum => return %widened ; extf %z => extf %z fastmath<nnan>

// source the_bits_of_a_nan
func.func @f(%x: f32, %y: f32, %c: i1, %t: tensor<2xf32>) -> i32 {
  %one = arith.constant 1.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %other_nan = arith.constant 0x7FC00001 : f32
  %quiet = arith.mulf %x, %one : f32
  %then = scf.if %c -> f32 {
    scf.yield %quiet : f32
  } else {
    scf.yield %x : f32
  }
  %else = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %quiet : f32
  }
  %chosen = arith.select %c, %x, %y : f32
  %chosen_quiet = arith.select %c, %quiet, %y : f32
  %minus = arith.negf %x : f32
  %minus_quiet = arith.negf %quiet : f32
  %size = math.absf %x : f32
  %size_quiet = math.absf %quiet : f32
  %signed = math.copysign %x, %y : f32
  %signed_quiet = math.copysign %quiet, %y : f32
  %sum = arith.addf %x, %y : f32
  %swapped = arith.addf %y, %x : f32
  %less = arith.subf %x, %y : f32
  %bits = arith.bitcast %x : f32 to i32
  return %bits : i32
}
// proved: bitcast %x => bitcast %sum | bitcast %swapped
// refuted: bitcast %x => bitcast %sum | bitcast %less
// unknown: bitcast %x => bitcast %quiet
// unknown: bitcast %x => bitcast %then
// unknown: bitcast %x => bitcast %else
// unknown: bitcast %x => bitcast %then | bitcast %x
// unknown: bitcast %x => bitcast %else | bitcast %x
// unknown: bitcast %x => bitcast %chosen | bitcast %chosen_quiet
// unknown: bitcast %x => bitcast %minus | bitcast %minus_quiet
// unknown: bitcast %x => bitcast %size | bitcast %size_quiet
// unknown: bitcast %x => bitcast %signed | bitcast %signed_quiet

// source integers_wrap_and_may_be_poison
func.func @f(%x: i32, %y: i32, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %poison = ub.poison : i32
  %risky = arith.addi %x, %y overflow<nsw> : i32
  %less = arith.subi %y, %y : i32
  %cancelled = arith.subi %risky, %risky : i32
  %far = arith.shli %x, %y : i32
  %far_cancelled = arith.subi %far, %far : i32
  %too_far = arith.constant 32 : i32
  %gone = arith.shrsi %x, %too_far : i32
  %gone_cancelled = arith.subi %gone, %gone : i32
  %is_large = arith.cmpi sgt, %risky, %zero : i32
  %selected = arith.select %is_large, %x, %y : i32
  %plain = arith.addi %x, %y : i32
  %is_plainly_large = arith.cmpi sgt, %plain, %zero : i32
  %branched = scf.if %is_plainly_large -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %zero : i32
}
// proved: return %zero => return %less
// proved: return %zero => return %cancelled | return %less
// refuted: return %zero => return %less | return %cancelled
// refuted: return %zero => return %less | return %far_cancelled
// refuted: return %zero => return %less | return %gone_cancelled
// refuted: return %zero => return %branched | return %selected

// source index_arithmetic_in_other_widths
func.func @f(%n: index, %m: index) -> i1 {
  %true = arith.constant true
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %x = arith.index_cast %n : index to i64
  %y = arith.addi %x, %zero : i64
  %grows = arith.cmpi sge, %y, %x : i64
  return %grows : i1
}
// proved: return %grows => return %true | return %grows
// refuted: addi %x, %zero => addi %x, %one ; return %grows => return %true | return %grows
// refuted: addi %x, %zero => subi %x, %one ; cmpi sge => cmpi sle ; return %grows => return %true | return %grows
// refuted: addi %x, %zero => muli %x, %x ; %y, %x : => %y, %zero : ; return %grows => return %true | return %grows
// refuted: addi %x, %zero => shli %x, %one ; %grows = arith.cmpi sge, %y, %x => %half = arith.shrsi %y, %one : i64 %grows = arith.cmpi eq, %half, %x ; return %grows => return %true | return %grows

// source masks_and_shifts_of_an_index
func.func @f(%n: index) -> index {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c64 = arith.constant 64 : index
  %m1 = arith.constant -1 : index
  %by_four = affine.apply affine_map<()[n] -> (n mod 4)>()[%n]
  %by_six = affine.apply affine_map<()[n] -> (n mod 6)>()[%n]
  %low = arith.andi %n, %c3 : index
  %gapped = arith.andi %n, %c5 : index
  %set = arith.ori %n, %c3 : index
  %sum = arith.addi %n, %c3 : index
  %unsigned = arith.addi %n, %c3 overflow<nuw> : index
  %risky = arith.shli %n, %n : index
  %none = arith.subi %n, %n : index
  %cancelled = arith.subi %risky, %risky : index
  return %by_four : index
}
// proved: return %by_four => return %low
// refuted: return %by_four => return %set
// refuted: return %by_four => return %by_six | return %gapped
// refuted: return %by_four => return %sum | return %unsigned
// refuted: return %by_four => return %none | return %cancelled

// source steps_that_do_not_regroup
func.func @f(%t: tensor<?xi32>, %s: i32, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = affine.for %k = 0 to %n iter_args(%sum = %s) -> i32 {
    %back = affine.apply affine_map<(k)[n] -> (n - 1 - k)>(%k)[%n]
    %x = tensor.extract %t[%k] : tensor<?xi32>
    %plain = arith.addi %sum, %x : i32
    %doubled = arith.addi %plain, %sum : i32
    %square = arith.muli %sum, %sum : i32
    %squared = arith.addi %square, %x : i32
    %less = arith.subi %x, %sum : i32
    %flipped = arith.xori %sum, %one : i32
    %mixed = arith.addi %flipped, %x : i32
    %is_small = arith.cmpi slt, %sum, %one : i32
    %capped = arith.select %is_small, %plain, %sum : i32
    %restarted = scf.if %c -> i32 {
      scf.yield %plain : i32
    } else {
      scf.yield %x : i32
    }
    %doubled_if = scf.if %c -> i32 {
      scf.yield %doubled : i32
    } else {
      scf.yield %plain : i32
    }
    %doubled_unless = scf.if %c -> i32 {
      scf.yield %plain : i32
    } else {
      scf.yield %doubled : i32
    }
    affine.yield %plain : i32
  }
  return %r : i32
}
// proved: %t[%k] => %t[%back]
// refuted: affine.yield %plain => affine.yield %doubled
// refuted: affine.yield %plain => affine.yield %squared
// refuted: affine.yield %plain => affine.yield %mixed
// refuted: affine.yield %plain => affine.yield %x
// refuted: affine.yield %plain => affine.yield %restarted
// refuted: affine.yield %plain => affine.yield %doubled_if
// refuted: affine.yield %plain => affine.yield %doubled_unless
// refuted: affine.yield %plain => affine.yield %doubled | affine.yield %doubled ; %t[%k] => %t[%back]
// refuted: affine.yield %plain => affine.yield %mixed | affine.yield %mixed ; %t[%k] => %t[%back]
// refuted: affine.yield %plain => affine.yield %less | affine.yield %less ; %t[%k] => %t[%back]
// refuted: affine.yield %plain => affine.yield %capped | affine.yield %capped ; %t[%k] => %t[%back]
// refuted: affine.yield %plain => affine.yield %restarted | affine.yield %restarted ; %t[%k] => %t[%back]
// refuted: iter_args(%sum = %s) => iter_args(%sum = %one)

// source recurrences_in_lock_step
func.func @f(%n: index, %x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = tensor.from_elements %x, %y : tensor<2xi32>
  %other = tensor.from_elements %x, %x : tensor<2xi32>
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%t = %start, %u = %other) -> (tensor<2xi32>, tensor<2xi32>) {
    %a = tensor.extract %t[%c0] : tensor<2xi32>
    %b = tensor.extract %t[%c1] : tensor<2xi32>
    %sum = arith.addi %a, %b : i32
    %next = tensor.from_elements %b, %sum : tensor<2xi32>
    scf.yield %next, %t : tensor<2xi32>, tensor<2xi32>
  }
  %last = tensor.extract %r#0[%c0] : tensor<2xi32>
  return %last : i32
}
// proved: addi %a, %b => addi %b, %a
// refuted: %r#0[%c0] => %r#0[%c1]
// refuted: %r#0[%c0] => %r#1[%c0]
// refuted: %k = %c0 => %k = %c1
// refuted: %t = %start => %t = %other
// refuted: addi %a, %b => subi %a, %b

// source which_iteration_writes_last
func.func @f(%t: tensor<?xi32>, %s: i32, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %last = arith.subi %n, %c1 : index
  %any = arith.cmpi sgt, %n, %c0 : index
  %taken = arith.andi %any, %c : i1
  %r = scf.if %taken -> i32 {
    %x = tensor.extract %t[%last] : tensor<?xi32>
    scf.yield %x : i32
  } else {
    scf.yield %s : i32
  }
  return %r : i32
}
// proved
func.func @f(%t: tensor<?xi32>, %s: i32, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %r = affine.for %k = 0 to %n iter_args(%kept = %s) -> i32 {
    %x = tensor.extract %t[%k] : tensor<?xi32>
    %sum = arith.addi %kept, %x : i32
    %next = scf.if %c -> i32 {
      scf.yield %x : i32
    } else {
      scf.yield %kept : i32
    }
    affine.yield %next : i32
  }
  return %r : i32
}
// refuted: scf.yield %x : i32 => scf.yield %sum : i32
// refuted: scf.yield %x : i32 => %own = arith.addi %s, %x : i32 scf.yield %own : i32 | scf.yield %sum : i32
// refuted: scf.yield %kept => scf.yield %sum ; scf.yield %s : i32 => %z = arith.select %any, %last, %c0 : index %e = tensor.extract %t[%z] : tensor<?xi32> %own = arith.addi %s, %e : i32 scf.yield %own : i32 | scf.yield %s : i32

// source structured_ops_whose_operands_alias
func.func @f(%a: memref<2x2xi32>) {
  %old = memref.alloca() : memref<2x2xi32>
  memref.copy %a, %old : memref<2x2xi32> to memref<2x2xi32>
  %turned = memref.transpose %old (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  %own = memref.transpose %a (i, j) -> (j, i) : memref<2x2xi32> to memref<2x2xi32, strided<[1, 2]>>
  linalg.copy ins(%old : memref<2x2xi32>) outs(%a : memref<2x2xi32>)
  return
}
// proved: ins(%old => ins(%a
// refuted: linalg.copy ins(%old : memref<2x2xi32>) => linalg.copy ins(%turned : memref<2x2xi32, strided<[1, 2]>>) | linalg.copy ins(%own : memref<2x2xi32, strided<[1, 2]>>)
// refuted: linalg.copy ins(%old => linalg.transpose ins(%old | linalg.transpose ins(%a ; outs(%a : memref<2x2xi32>) => outs(%a : memref<2x2xi32>) permutation = [1, 0] | outs(%a : memref<2x2xi32>) permutation = [1, 0]
// refuted: linalg.copy ins(%old : memref<2x2xi32>) => linalg.matmul ins(%old, %old : memref<2x2xi32>, memref<2x2xi32>) | linalg.matmul ins(%a, %old : memref<2x2xi32>, memref<2x2xi32>)

// source a_structured_body_that_writes
func.func @f(%t: tensor<2xi32>, %m: memref<i32>) {
  return
}
// proved
func.func @f(%t: tensor<2xi32>, %m: memref<i32>) {
  %own = memref.alloca() : memref<i32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%t : tensor<2xi32>) {
  ^bb0(%x: i32):
    %y = memref.load %m[] : memref<i32>
    linalg.yield %y : i32
  } -> tensor<2xi32>
  return
}
// unknown: linalg.yield => memref.store %x, %own[] : memref<i32> linalg.yield
// refuted: linalg.yield => memref.dealloc %m : memref<i32> linalg.yield

// source index_arithmetic_at_the_edges
func.func @f(%n: index) -> i64 {
  %x = arith.index_cast %n : index to i64
  %short = arith.index_cast %n : index to i8
  %c7 = arith.constant 7 : i8
  %c8 = arith.constant 8 : i8
  %c0 = arith.constant 0 : i8
  %sign = arith.shrui %short, %c7 : i8
  %is_negative = arith.cmpi slt, %short, %c0 : i8
  %by_shift = arith.extui %sign : i8 to i64
  %by_test = arith.extui %is_negative : i1 to i64
  %gone = arith.shli %short, %c8 : i8
  %too_far = arith.extui %gone : i8 to i64
  %zero = arith.constant 0 : i64
  return %by_test : i64
}
// proved
// refuted: return %by_test => return %zero | return %by_shift
// refuted: return %by_test => return %zero | return %too_far

// source a_choice_between_indices
func.func @f(%n: index, %m: index) -> index {
  %less = arith.cmpi slt, %n, %m : index
  %least = arith.select %less, %n, %m : index
  return %least : index
}
// proved: select %less, %n, %m => minsi %n, %m
// refuted: return %least => return %n
// refuted: return %least => return %m
