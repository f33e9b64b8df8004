load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "kernel",
    srcs = [
        "block.cc",
        "block.h",
        "block_builder.cc",
        "block_builder.h",
        "build_kernel.cc",
        "build_kernel.h",
        "main_loop.cc",
        "main_loop.h",
        "parameters.cc",
        "parameters.h",
        "tile_access.cc",
        "tile_access.h",
        "variants.cc",
    ],
    hdrs = ["variants.h"],
    visibility = ["//codegen:__subpackages__"],
    deps = [
        "//codegen:op_error",
        "//codegen/plan",
        "//codegen/plan:formula",
        "//ir:tp",
        "//ir/kernel:tpk",
        "//runtime:package",
        "//support:status_macros",
    ],
)
