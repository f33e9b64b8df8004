load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "distribute",
    srcs = [
        "choose_config.cc",
        "choose_config.h",
        "distribute.cc",
        "epilogue.cc",
        "epilogue.h",
        "fusion.cc",
        "fusion.h",
        "grid.cc",
        "grid.h",
        "relayout.cc",
        "relayout.h",
        "row_config.cc",
        "row_config.h",
    ],
    hdrs = ["distribute.h"],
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
