load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "decompose",
    srcs = [
        "decompose.cc",
        "generate.cc",
        "generate.h",
        "materialize.cc",
        "materialize.h",
    ],
    hdrs = ["decompose.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
