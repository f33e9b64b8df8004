load("//bazel:mlir.bzl", "mlir_cc_library")
load("//transforms:file_check.bzl", "file_check_tests")

mlir_cc_library(
    name = "choose_config",
    srcs = [
        "choose_config.cc",
        "matrix_tiles.cc",
        "row_config.cc",
        "row_config.h",
    ],
    hdrs = [
        "choose_config.h",
        "matrix_tiles.h",
    ],
    visibility = [
        "//codegen:__pkg__",
        "//transforms:__subpackages__",
    ],
    deps = [
        "//ir:reductions",
        "//ir/kernel:tpk",
        "//transforms/common",
    ],
)

mlir_cc_library(
    name = "distribute",
    srcs = [
        "distribute.cc",
        "epilogue.cc",
        "epilogue.h",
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
        ":choose_config",
        "//ir:reductions",
        "//ir:tp",
        "//ir/kernel:tpk",
        "//transforms/common",
    ],
)

file_check_tests(
    name = "tests",
    srcs = glob(["*.mlir"]),
)
