load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "fuse_transposes",
    srcs = ["fuse_transposes.cc"],
    hdrs = ["fuse_transposes.h"],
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
