load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "outline_dispatches",
    srcs = ["outline_dispatches.cc"],
    hdrs = ["outline_dispatches.h"],
    visibility = ["//transforms:__pkg__"],
    deps = [
        "//ir:tp",
        "//transforms/common",
    ],
)
