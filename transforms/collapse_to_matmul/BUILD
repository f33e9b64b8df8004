load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "collapse_to_matmul",
    srcs = ["collapse_to_matmul.cc"],
    hdrs = ["collapse_to_matmul.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
