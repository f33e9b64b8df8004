load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "fuse_elementwise",
    srcs = [
        "fuse_elementwise.cc",
        "producers.cc",
        "producers.h",
        "reshapes.cc",
        "reshapes.h",
    ],
    hdrs = ["fuse_elementwise.h"],
    visibility = ["//transforms:__pkg__"],
    deps = [
        "//ir:reductions",
        "//ir:tp",
        "//transforms/common",
    ],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
