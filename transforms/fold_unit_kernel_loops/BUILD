load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "fold_unit_kernel_loops",
    srcs = ["fold_unit_kernel_loops.cc"],
    hdrs = ["fold_unit_kernel_loops.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
