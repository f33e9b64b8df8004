load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "squeeze_unit_batch",
    srcs = ["squeeze_unit_batch.cc"],
    hdrs = ["squeeze_unit_batch.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
