load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "remove_single_iteration_loops",
    srcs = ["remove_single_iteration_loops.cc"],
    hdrs = ["remove_single_iteration_loops.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
