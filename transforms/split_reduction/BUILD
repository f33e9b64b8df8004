load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "split_reduction",
    srcs = ["split_reduction.cc"],
    hdrs = ["split_reduction.h"],
    visibility = ["//transforms:__pkg__"],
    deps = [
        "//ir:reductions",
        "//ir:tp",
        "//ir/kernel:tpk",
        "//transforms/common",
        "//transforms/distribute:choose_config",
    ],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
