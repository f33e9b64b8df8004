load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "guard_gathers",
    srcs = ["guard_gathers.cc"],
    hdrs = ["guard_gathers.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//ir:tp"],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
