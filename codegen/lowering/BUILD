load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

# What all families of GPUs share of the last lowering.
mlir_cc_library(
    name = "lowering",
    srcs = [
        "compile.cc",
        "control_flow.cc",
        "control_flow.h",
        "displacements.cc",
        "displacements.h",
        "elementwise.cc",
        "elementwise.h",
        "family.cc",
        "lower.cc",
        "math_functions.cc",
        "optimize.cc",
        "real.h",
        "thread.cc",
        "thread.h",
        "tile_ops.cc",
        "tile_ops.h",
    ],
    hdrs = [
        "compile.h",
        "family.h",
        "lower.h",
        "math_functions.h",
        "optimize.h",
    ],
    visibility = ["//codegen:__subpackages__"],
    deps = [
        "//codegen:op_error",
        "//ir/kernel:issues",
        "//ir/kernel:tpk",
        "//support:status_macros",
        "@env//:llvm",
    ],
)

mlir_cc_test(
    name = "lowering_test",
    srcs = [
        "elementwise_test.cc",
        "math_functions_test.cc",
        "test_kernel.cc",
        "test_kernel.h",
        "tile_ops_test.cc",
    ],
    deps = [
        ":lowering",
        "//codegen:machine_code",
        "//ir/input",
        "//ir/kernel:axis_info",
        "//runtime:open_device",
        "//support:status_macros",
    ],
)
