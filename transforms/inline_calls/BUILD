load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "inline_calls",
    srcs = ["inline_calls.cc"],
    hdrs = ["inline_calls.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//ir:tp"],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
