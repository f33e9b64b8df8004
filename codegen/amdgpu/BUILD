load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "amdgpu",
    srcs = [
        "code_object.cc",
        "hardware_ops.cc",
        "hardware_ops.h",
        "lower.cc",
        "lower.h",
        "thread.cc",
        "thread.h",
    ],
    hdrs = ["code_object.h"],
    visibility = ["//codegen:__subpackages__"],
    deps = [
        "//codegen:op_error",
        "//ir/kernel:axis_info",
        "//ir/kernel:tpk",
        "//support:file",
        "//support:status_macros",
        "@env//:lld",
        "@env//:llvm",
    ],
)
