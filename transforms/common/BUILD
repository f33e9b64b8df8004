load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "common",
    srcs = [
        "config.cc",
        "loops.cc",
        "raise_to_matmul.cc",
        "regroup.cc",
        "tidy.cc",
        "tiling.cc",
        "views.cc",
    ],
    hdrs = [
        "config.h",
        "loops.h",
        "raise_to_matmul.h",
        "regroup.h",
        "tidy.h",
        "tiling.h",
        "views.h",
    ],
    visibility = [
        "//codegen:__pkg__",
        "//tools:__pkg__",
        "//transforms:__subpackages__",
    ],
    deps = ["//ir:tp"],
)
