load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "remove_single_iteration_loops",
    srcs = ["remove_single_iteration_loops.cc"],
    hdrs = ["remove_single_iteration_loops.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)
