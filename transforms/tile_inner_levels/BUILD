load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "tile_inner_levels",
    srcs = ["tile_inner_levels.cc"],
    hdrs = ["tile_inner_levels.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)
