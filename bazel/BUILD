load(":precompiled_header.bzl", "precompiled_header")

precompiled_header(
    name = "mlir_headers",
    headers = [
        "absl/container/flat_hash_map.h",
        "absl/container/flat_hash_set.h",
        "absl/log/check.h",
        "absl/status/statusor.h",
        "absl/strings/str_cat.h",
        "absl/strings/str_format.h",
        "absl/strings/str_join.h",
        "llvm/ADT/TypeSwitch.h",
        "mlir/Dialect/Affine/IR/AffineOps.h",
        "mlir/Dialect/Arith/IR/Arith.h",
        "mlir/Dialect/Bufferization/IR/Bufferization.h",
        "mlir/Dialect/Func/IR/FuncOps.h",
        "mlir/Dialect/GPU/IR/GPUDialect.h",
        "mlir/Dialect/Linalg/IR/Linalg.h",
        "mlir/Dialect/Math/IR/Math.h",
        "mlir/Dialect/MemRef/IR/MemRef.h",
        "mlir/Dialect/SCF/IR/SCF.h",
        "mlir/Dialect/Tensor/IR/Tensor.h",
        "mlir/Dialect/Vector/IR/VectorOps.h",
        "mlir/IR/BuiltinOps.h",
        "mlir/IR/PatternMatch.h",
        "mlir/Pass/Pass.h",
        "mlir/Pass/PassManager.h",
    ],
    visibility = ["//:__subpackages__"],
)

cc_binary(
    name = "tidy_scope_plugin.so",
    srcs = ["tidy_scope_plugin.cc"],
    linkshared = True,
    visibility = ["//:__subpackages__"],
)
