load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "squeeze_unit_batch",
    srcs = ["squeeze_unit_batch.cc"],
    hdrs = ["squeeze_unit_batch.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//transforms/common"],
)
