load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "distribute",
    srcs = [
        "choose_config.cc",
        "choose_config.h",
        "distribute.cc",
        "fusion.cc",
        "fusion.h",
        "grid.cc",
        "grid.h",
        "relayout.cc",
        "relayout.h",
    ],
    hdrs = ["distribute.h"],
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
