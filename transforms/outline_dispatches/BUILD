load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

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

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
